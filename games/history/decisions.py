"""The decisions that stand in a log, and each player's chance to win along the way."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from engine.bots.chances import win_chances
from engine.errors import MoveError
from engine.events import Asked, GameEnded
from engine.referee import check
from engine.review import Decided
from games.log.format import Entry
from games.log.lifecycle import SeatMoved

from .sentences import walk


class Chances(Struct, frozen=True):
    """Each seat's chance to win once the event `seq` had left the game at rest."""

    seq: int
    turn: int
    chances: list[float]


def decisions(entries: Sequence[Entry]) -> list[Decided]:
    """Without those that were taken back, and any that only an older rule allowed."""
    found = []
    for entry, _, undone, before in walk(entries):
        if isinstance(fact := entry.data, SeatMoved) and not undone:
            with suppress(MoveError):
                move = check(before.state, fact.move)
                found.append(Decided(fact.number, before.state.copy(), move))
    return found


def chances(entries: Sequence[Entry]) -> list[Chances]:
    """For each step. One that was undone has the chances of the last that stands."""
    found: list[Chances] = []
    for entry, turn, undone, before in walk(entries):
        if isinstance(entry.data, Asked | GameEnded):
            entry.data.apply(state := before.state.copy())
            now = found[-1].chances if undone else [round(one, 3) for one in win_chances(state)]
            found.append(Chances(entry.seq, turn, now))
    return found
