"""A stretch of the log, in sentences."""

from collections.abc import Sequence
from itertools import groupby

from engine import game
from engine.events import Event
from engine.narration import recount

from .format import Entry
from .lifecycle import Undone
from .situation import fold, standing

USUAL_STEPS = 20
MAX_STEPS = 200


def steps_from(entries: Sequence[Entry], seq: int) -> list[str]:
    """`entries` is a log from its start, and the telling begins with the event `seq`."""
    kept = standing(entries)
    state = fold(entry for entry in kept if entry.seq < seq).state
    steps: list[str] = []
    for undone, run in groupby((e.data for e in kept if e.seq >= seq), lambda f: type(f) is Undone):
        if undone and state.asked:
            steps.append(f"The {state.asked.animal} made a move, and took it back.")
        events = [fact for fact in run if isinstance(fact, Event)]
        steps += [passage.text for passage in recount(events, state)]
        game.fold(events, state)
    return steps


def latest_steps(entries: Sequence[Entry], count: int) -> list[str]:
    return steps_from(entries, 1)[-min(count, MAX_STEPS) :]
