"""Runs model folders of version 1. Their BiLSTM has no counterpart, so they cannot be migrated."""
