"""The RQ worker for corpus jobs."""
