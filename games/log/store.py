"""Reading and appending a game's log."""

import hashlib
from collections.abc import Sequence
from functools import cache
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import QuerySet, Subquery

from games import prepared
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
    for seal, body, newest in _snapshot_and_newest_hash(game_id):
        if seal == _seal(body) and (snapshot := _snapshots.decode(body)).hash == newest:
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
    prepared.insert(rows)
    save_snapshot(game_id, situation)


def save_snapshot(game_id: UUID, situation: Situation) -> None:
    body = msgspec.json.encode(situation).decode()
    seal = _seal(body)
    if not _replace_snapshot(game_id, seal, body):
        Snapshot.objects.create(game_id=game_id, seal=seal, body=body)


def _rows(game_id: UUID, after: int = 0, upto: int | None = None) -> list[tuple[str, str]]:
    stored = Event.objects.filter(game_id=game_id, seq__gt=after).order_by("seq")
    if upto is not None:
        stored = stored.filter(seq__lte=upto)
    return list(stored.values_list("body", "hash"))


@prepared.reading
def _snapshot_and_newest_hash(game_id: UUID) -> QuerySet[Snapshot, tuple[str, str, str]]:
    newest = Event.objects.filter(game_id=game_id).order_by("-seq").values("hash")[:1]
    return Snapshot.objects.filter(game_id=game_id).values_list("seal", "body", Subquery(newest))


@prepared.writing
def _replace_snapshot(game_id: UUID, seal: str, body: str) -> prepared.Change:
    return prepared.update(Snapshot.objects.filter(game_id=game_id), seal=seal, body=body)


def _seal(body: str) -> str:
    return hashlib.sha256((_shape() + body).encode()).hexdigest()


@cache
def _shape() -> str:
    schema = msgspec.json.encode([_FOLD_VERSION, msgspec.json.schema(Situation)])
    return hashlib.sha256(schema).hexdigest()
