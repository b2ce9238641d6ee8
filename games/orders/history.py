"""The log as the guard reads it."""

from collections.abc import Sequence

from engine.events import Event, Moved
from engine.names import Animal
from engine.state import State
from games.log.format import Entry
from games.log.situation import fold, standing


def seen_and_since(
    entries: Sequence[Entry], seen: int
) -> tuple[State, list[tuple[Animal, list[Event]]]]:
    """The position at the event `seen`, and each move after it. What was undone is left out."""
    kept = standing(entries)
    moves: list[tuple[Animal, list[Event]]] = []
    for fact in (entry.data for entry in kept if entry.seq > seen):
        if isinstance(fact, Moved):
            moves.append((fact.animal, []))
        if moves and isinstance(fact, Event):
            moves[-1][1].append(fact)
    return fold(entry for entry in kept if entry.seq <= seen).state, moves
