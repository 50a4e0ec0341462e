"""How often a translation keeps its frames, and filters that keep only the frames it kept."""
