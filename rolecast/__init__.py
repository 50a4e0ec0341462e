"""Semantic role labelling for French."""
