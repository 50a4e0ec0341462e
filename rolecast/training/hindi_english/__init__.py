"""Trains a Hindi-English model folder."""
