"""Fits the strong bot's weights by self-play. docs/bot.md gives the method."""
