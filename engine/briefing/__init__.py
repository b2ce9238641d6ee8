"""What a player is told: the decision with its consequences, the table, and the result."""

from engine.briefing.overview import overview
from engine.briefing.plain import plain_text
from engine.briefing.prompts import brief
from engine.briefing.result import standings
from engine.briefing.sections import Item, Line, Offer, Section
from engine.briefing.spoken import spoken
from engine.briefing.titles import decision_title

__all__ = [
    "Item",
    "Line",
    "Offer",
    "Section",
    "brief",
    "decision_title",
    "overview",
    "plain_text",
    "spoken",
    "standings",
]
