"""Compares FCFA and `projection` with a score-voting projector in the manner of X-SRL."""
