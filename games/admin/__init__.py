"""The operator's view, in Django's admin. Importing a module registers its pages."""

from . import bots, games, log, players

__all__ = ["bots", "games", "log", "players"]
