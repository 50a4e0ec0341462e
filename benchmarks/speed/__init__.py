"""The parts of `make bench`. docs/speed.md has the method."""
