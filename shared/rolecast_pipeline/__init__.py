"""Runs the stages in order, and keeps jobs."""
