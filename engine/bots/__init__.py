"""Players for empty seats. They see the position alone, never the seed."""

from engine.bots.greedy import greedy_move
from engine.bots.haphazard import random_move

__all__ = ["greedy_move", "random_move"]
