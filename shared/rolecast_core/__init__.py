"""Contracts, errors, settings and formats that every service shares."""
