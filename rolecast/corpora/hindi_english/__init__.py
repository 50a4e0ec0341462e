"""Reads the Hindi-English corpora."""
