"""The role labeller, for English and for French."""
