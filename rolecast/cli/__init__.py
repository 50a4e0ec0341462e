"""The `rolecast` command."""
