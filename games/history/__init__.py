"""Questions answered from a game's events. It needs no Django."""
