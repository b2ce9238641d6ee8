"""Going through a log as it happened, undone events included."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.events import TurnBegan
from engine.state import State
from games.log.format import Entry
from games.log.lifecycle import Undone
from games.log.situation import Situation, standing


class Moment(NamedTuple):
    """An event about to happen. `before` is shared, and moves on with the walk."""

    entry: Entry
    turn: int
    """0 before the first. Reseed belongs to the turn that it closes."""
    undone: bool
    before: Situation


def walk(entries: Sequence[Entry]) -> Iterator[Moment]:
    stands = {entry.seq for entry in standing(entries)}
    returned_to = {entry.data.to for entry in entries if type(entry.data) is Undone}
    kept: dict[int, State] = {}
    situation, turn = Situation(), 0
    for entry in entries:
        fact = entry.data
        if type(fact) is TurnBegan:
            turn = fact.turn
        yield Moment(entry, turn, entry.seq not in stands, situation)
        situation.apply(entry)
        if type(fact) is Undone:
            situation.state = kept[fact.to].copy()
        if entry.seq in returned_to:
            kept[entry.seq] = situation.state.copy()
