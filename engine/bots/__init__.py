"""Players for empty seats. They see the position alone, never the seed."""

from engine.bots.greedy import greedy_move
from engine.bots.haphazard import random_move
from engine.bots.planner.advice import USUAL_BUDGET, Advice, Reason, advise, planned_move
from engine.bots.planner.appraisal import Factor

__all__ = [
    "USUAL_BUDGET",
    "Advice",
    "Factor",
    "Reason",
    "advise",
    "greedy_move",
    "planned_move",
    "random_move",
]
