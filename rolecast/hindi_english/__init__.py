"""Trains and measures the Hindi-English labeller."""
