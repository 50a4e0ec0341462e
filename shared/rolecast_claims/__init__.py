"""Who says what about whom: a proposition for each frame, and their counts over a corpus."""
