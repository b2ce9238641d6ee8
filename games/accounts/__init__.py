"""Players, their addresses and their API tokens."""
