"""Reading, splitting and filtering training data."""
