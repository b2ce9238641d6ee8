"""The game in words: each event as a sentence, a run of events as a story, and the rules' help."""

from engine.narration.reference import ABILITY_TEXT, ACTION_TEXT, CARD_TEXT
from engine.narration.story import Passage, recount
from engine.narration.tellers import tell

__all__ = ["ABILITY_TEXT", "ACTION_TEXT", "CARD_TEXT", "Passage", "recount", "tell"]
