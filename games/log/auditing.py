"""The host's own audit of a game, from the export that anybody who sees the game can download."""

import hashlib
from uuid import UUID

import msgspec
from django.core.cache import cache

from games.audit import Report, verify
from games.rates.allowed import AUDITS
from games.rates.counting import count

from . import documents

_KEPT_SECONDS = 3600


def audit_of(game_id: UUID, caller: str) -> Report:
    """The export has no live seed, so no report can tell of one."""
    export = documents.export(game_id)
    # Not by the head's hash, which an event changed in the database would leave as it was.
    key = f"audit:{hashlib.sha256(msgspec.json.encode(export)).hexdigest()}"
    report: Report | None = cache.get(key)
    if report is None:
        count(AUDITS, caller)
        report = verify(export)
        cache.set(key, report, _KEPT_SECONDS)
    return report
