"""Scores each stage against a reference."""
