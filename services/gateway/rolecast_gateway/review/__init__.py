"""People's work on the model's answers: browsing them, correcting them and checking them on a sample."""
