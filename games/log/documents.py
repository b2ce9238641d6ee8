"""A game as a file: the export, which is its lasting form, and the record."""

from typing import Any
from uuid import UUID

from engine.records import Record, write_record
from games.errors import WrongMoment

from . import store
from .lifecycle import SeatMoved, Started
from .situation import fold, standing


def export(game_id: UUID) -> dict[str, Any]:
    events = store.events(game_id)
    return {"format": events[0]["data"]["format"], "id": str(game_id), "events": events}


def record(game_id: UUID) -> str:
    """The seed comes from the log, so it has no line until the last event reveals it."""
    entries = store.entries(game_id)
    situation = fold(entries)
    if not situation.begun:
        raise WrongMoment("There is no record, because play has not begun.")
    facts = [entry.data for entry in standing(entries)]
    seed = situation.revealed_seed
    return write_record(
        Record(
            seats=tuple(tuple(seat.animals) for seat in situation.seats),
            seed=bytes.fromhex(seed) if seed else None,
            options=situation.created.options,
            rules=next(fact.rules for fact in facts if isinstance(fact, Started)),
            moves=tuple(f"{f.animal}: {f.move}" for f in facts if isinstance(f, SeatMoved)),
        )
    )
