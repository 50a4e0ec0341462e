"""Converts models to int8 graphs, keeps them in the cache, and runs them on the CPU."""
