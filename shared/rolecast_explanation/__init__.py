"""Reads a trace aloud: a reason for every word, as data, as text and as HTML."""
