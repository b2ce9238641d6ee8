"""Reading and appending a game's log."""

import hashlib
from collections.abc import Sequence
from functools import cache
from typing import Any
from uuid import UUID

import msgspec

from games.models import Event, Snapshot

from .format import Entry, body_of, entries_from, link, published
from .situation import Situation, fold

# Raise this when an event's `apply` changes. A change of fields is noticed without it.
_FOLD_VERSION = 1

_snapshots = msgspec.json.Decoder(Situation)


def entries(game_id: UUID, *, after: int = 0, upto: int | None = None) -> list[Entry]:
    return entries_from(body for body, _ in _rows(game_id, after, upto))


def events(game_id: UUID, *, after: int = 0, upto: int | None = None) -> list[dict[str, Any]]:
    """The same stretch of the log as `entries`, in its published form."""
    return [published(body, digest) for body, digest in _rows(game_id, after, upto)]


def load(game_id: UUID) -> Situation:
    """The situation now: the snapshot, if it is of the log's newest event."""
    snapshot = _snapshot(game_id)
    if snapshot:
        rows = _rows(game_id, after=snapshot.seq - 1)
        if [digest for _, digest in rows] == [snapshot.hash]:
            return snapshot
    return load_from_log(game_id)


def load_from_log(game_id: UUID) -> Situation:
    rows = _rows(game_id)
    situation = fold(entries_from(body for body, _ in rows))
    situation.hash = rows[-1][1] if rows else str(game_id)
    return situation


def append(game_id: UUID, situation: Situation, new: Sequence[Entry]) -> None:
    """Store entries that `situation` has already reached. The caller holds the game's lock."""
    rows = []
    for entry in new:
        body = body_of(entry)
        situation.hash = link(situation.hash, body)
        rows.append(
            Event(
                game_id=game_id, seq=entry.seq, kind=entry.data.kind, body=body, hash=situation.hash
            )
        )
    Event.objects.bulk_create(rows)
    save_snapshot(game_id, situation)


def save_snapshot(game_id: UUID, situation: Situation) -> None:
    body = msgspec.json.encode(situation).decode()
    Snapshot(game_id=game_id, seal=_seal(body), body=body).save()


def _rows(game_id: UUID, after: int = 0, upto: int | None = None) -> list[tuple[str, str]]:
    stored = Event.objects.filter(game_id=game_id, seq__gt=after).order_by("seq")
    if upto is not None:
        stored = stored.filter(seq__lte=upto)
    return list(stored.values_list("body", "hash"))


def _snapshot(game_id: UUID) -> Situation | None:
    try:
        snapshot = Snapshot.objects.get(game_id=game_id)
    except Snapshot.DoesNotExist:
        return None
    return _snapshots.decode(snapshot.body) if snapshot.seal == _seal(snapshot.body) else None


def _seal(body: str) -> str:
    return hashlib.sha256((_shape() + body).encode()).hexdigest()


@cache
def _shape() -> str:
    schema = msgspec.json.encode([_FOLD_VERSION, msgspec.json.schema(Situation)])
    return hashlib.sha256(schema).hexdigest()
