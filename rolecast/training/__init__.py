"""Trains the adapters and heads, and builds the lexicons."""
