"""The legal moves that look most like one that was refused. They are offered, never played."""

from rapidfuzz import fuzz, utils

from engine.briefing import spoken
from engine.choices import choices
from engine.moves import Move
from engine.state import State

MOST_OFFERED = 3
_LONGEST_COMPARED = 200


def nearest_legal(state: State, typed: str) -> list[Move]:
    typed = typed[:_LONGEST_COMPARED]

    def likeness(move: Move) -> float:
        forms = (str(move), spoken(move, state))
        return max(fuzz.ratio(typed, form, processor=utils.default_process) for form in forms)

    return sorted(choices(state).moves, key=likeness, reverse=True)[:MOST_OFFERED]
