"""A stretch of the log, in sentences."""

from collections.abc import Sequence

from engine.events import Event
from engine.narration import recount

from .format import Entry
from .situation import fold

USUAL_STEPS = 20
MAX_STEPS = 200


def steps_from(entries: Sequence[Entry], seq: int) -> list[str]:
    """`entries` is a log from its start, and the telling begins with the event `seq`."""
    before = fold(entries[: seq - 1]).state
    events = [entry.data for entry in entries[seq - 1 :] if isinstance(entry.data, Event)]
    return [passage.text for passage in recount(events, before)]


def latest_steps(entries: Sequence[Entry], count: int) -> list[str]:
    return steps_from(entries, 1)[-min(count, MAX_STEPS) :]
