"""The files that Rolecast reads and writes."""
