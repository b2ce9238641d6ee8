"""The bot that plays hosted games and gives hints."""
