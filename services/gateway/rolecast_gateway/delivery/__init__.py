"""Sends the results of jobs to the downstream services that the operator has named."""
