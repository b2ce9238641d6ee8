"""Reading and appending a game's log, and writing it out as an export or a record."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import Any
from uuid import UUID

import msgspec
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from engine.records import Record, write_record
from games.errors import WrongMoment
from games.models import Event, Snapshot, statements
from games.models.statements import Head, Write

from .format import Entry, body_of, entries_from, link, published
from .lifecycle import SeatMoved, Started
from .situation import Situation, fold, standing

# Raise this when an event's `apply` changes. A change of fields is noticed without it.
_FOLD_VERSION = 1

# Sent with `rows`, inside their transaction.
events_stored = Signal()

_snapshots = msgspec.json.Decoder(Situation)


def entries(game_id: UUID, *, after: int = 0, upto: int | None = None) -> list[Entry]:
    return entries_from(statements.read_bodies(game_id, after, upto))


def events(game_id: UUID, *, after: int = 0, upto: int | None = None) -> list[dict[str, Any]]:
    """The same stretch of the log as `entries`, in its published form."""
    return [published(*row) for row in statements.read_events(game_id, after, upto)]


def restored(game_id: UUID, head: Head | None) -> Situation:
    """The situation now: the snapshot, if that is of the log's newest event."""
    if head and head.body and head.seal == _seal(head.body):
        snapshot = _snapshots.decode(head.body)
        if snapshot.hash == head.newest:
            return snapshot
    return load_from_log(game_id)


def load(game_id: UUID) -> Situation:
    return load_all([game_id])[0]


def load_all(game_ids: Sequence[UUID]) -> list[Situation]:
    heads = statements.read_heads(game_ids)
    return [restored(each, heads.get(each)) for each in game_ids]


def load_from_log(game_id: UUID) -> Situation:
    situation = fold(entries(game_id))
    last = statements.read_events(game_id, situation.seq - 1, situation.seq)
    situation.hash = last[0][1] if last else str(game_id)
    return situation


def append(
    game_id: UUID, situation: Situation, new: Sequence[Entry], along: Sequence[Write] = ()
) -> None:
    """Store entries that `situation` has already reached. The caller holds the game's lock."""
    rows = []
    for entry in new:
        body, kind = body_of(entry), entry.data.kind
        situation.hash = link(situation.hash, body)
        rows.append(
            Event(game_id=game_id, seq=entry.seq, kind=kind, body=body, hash=situation.hash)
        )
    insert(rows, [*along, _saving_snapshot(game_id, situation)])


def insert(rows: Sequence[Event], along: Sequence[Write] = ()) -> None:
    statements.insert_events(rows, along)
    events_stored.send(None, rows=rows)


def save_snapshot(game_id: UUID, situation: Situation) -> None:
    statements.write(_saving_snapshot(game_id, situation))


def _saving_snapshot(game_id: UUID, situation: Situation) -> Write:
    body = msgspec.json.encode(situation).decode()
    snapshot = Snapshot(game_id=game_id, seal=_seal(body), body=body, changed_at=timezone.now())
    return statements.saving_snapshot(snapshot)


def mark_changed(game_id: UUID) -> None:
    """For news that is not in the log, such as talk. Those who wait for the game hear of it."""
    Snapshot.objects.filter(pk=game_id).update(changed_at=timezone.now())


def mark_changed_afterwards(game_ids: Iterable[UUID]) -> None:
    """For one who lacks the games' locks, and so could deadlock with a move."""
    for game_id in game_ids:
        transaction.on_commit(partial(mark_changed, game_id), robust=True)


def _seal(body: str) -> str:
    return hashlib.sha256((_shape() + body).encode()).hexdigest()


@cache
def _shape() -> str:
    schema = msgspec.json.encode([_FOLD_VERSION, msgspec.json.schema(Situation)])
    return hashlib.sha256(schema).hexdigest()


def export(game_id: UUID) -> dict[str, Any]:
    log = events(game_id)
    return {"format": log[0]["data"]["format"], "id": str(game_id), "events": log}


def record(game_id: UUID) -> str:
    """The seed comes from the log, so it has no line until the last event reveals it.

    A game that tries another again has none, since its seed does not give the copied draws.
    """
    log = entries(game_id)
    situation = fold(log)
    if not situation.begun:
        raise WrongMoment("There is no record, because play has not begun.")
    facts = [entry.data for entry in standing(log)]
    seed = None if situation.copied_until else situation.revealed_seed
    return write_record(
        Record(
            seats=tuple(tuple(seat.animals) for seat in situation.seats),
            seed=bytes.fromhex(seed) if seed else None,
            options=situation.created.options,
            rules=next(fact.rules for fact in facts if isinstance(fact, Started)),
            moves=tuple(f"{f.animal}: {f.move}" for f in facts if isinstance(f, SeatMoved)),
        )
    )
