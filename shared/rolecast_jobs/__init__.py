"""Corpus jobs. The store on disk is the truth, and whatever else knows of a job can be rebuilt from it."""
