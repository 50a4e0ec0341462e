"""Carries English roles over to French words, as pure functions."""
