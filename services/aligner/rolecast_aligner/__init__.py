"""Links English words to French words."""
