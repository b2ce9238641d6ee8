"""A player can stop one game's mail, and start it again. The game goes on either way."""
