"""Questions answered from a game's events. Only `auditing` needs Django."""
