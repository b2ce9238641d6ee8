"""How many deadlines a seat has missed in a row."""

from collections.abc import Sequence

from games.log.format import Entry
from games.log.lifecycle import BY_HAND, Expired, HandedOver, Returned, SeatMoved


def misses_in_a_row(entries: Sequence[Entry], seat: int) -> int:
    """Orders fire with nobody there, so only a move by hand or a word of return ends a run."""
    count = 0
    for fact in (entry.data for entry in reversed(entries)):
        by_hand = isinstance(fact, SeatMoved) and fact.channel in BY_HAND and fact.seat == seat
        if by_hand or (isinstance(fact, Returned | HandedOver) and fact.seat == seat):
            break
        count += isinstance(fact, Expired) and fact.seat == seat
    return count
