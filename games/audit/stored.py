"""Auditing a log as its host stores it: as rows of text, beside the live seed."""

import json
from collections.abc import Sequence
from typing import Any

from .auditor import Auditor
from .chain import Chain, unhashed
from .chance import opens
from .report import WHOLE_FILE, Problem, Report
from .verifying import conclude

Row = tuple[int, str, str, str]
"""An event's seq, kind, body and hash."""


def verify_stored(game_id: str, rows: Sequence[Row], seed: str) -> Report:
    if not rows:
        return Report(Problem(WHOLE_FILE, "It has no events."))
    events = []
    for place, row in enumerate(rows, start=1):
        if (event := _published(*row)) is None:
            return Report(Problem(place, "Its row does not hold the text that was hashed."))
        events.append(event)
    first = events[0].get("data")
    committed = first.get("seed_commitment") if isinstance(first, dict) else None
    fits = opens(seed, str(committed))
    report = conclude(Auditor(Chain(events, game_id), seed if fits else None))
    if report.ok and not fits:
        return Report(
            Problem(WHOLE_FILE, "Its stored seed does not fit the commitment of event 1.")
        )
    return report


def _published(seq: int, kind: str, body: str, digest: str) -> dict[str, Any] | None:
    try:
        event = json.loads(body)
    except (ValueError, RecursionError):
        return None
    if not isinstance(event, dict) or (event.get("seq"), event.get("kind")) != (seq, kind):
        return None
    return {**event, "hash": digest} if unhashed(event) == body else None
