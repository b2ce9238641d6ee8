"""The game page: what it shows, and the forms on it."""
