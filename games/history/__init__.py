"""Questions answered from a game's events. Each function takes a whole log, and needs no Django."""
