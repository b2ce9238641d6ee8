"""What stands round an export's events."""

import re
from dataclasses import dataclass
from typing import Any

import msgspec

from games.log.lifecycle import LOG_FORMAT
from games.text import one_line

from .hosting import Hosting
from .report import Fault, require, shown

_FIELDS = ("format", "id", "events")
_GAME_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@dataclass(frozen=True)
class Envelope:
    id: str
    events: list[Any]
    hosting: Hosting | None


def open_envelope(export: dict[str, Any]) -> Envelope:
    for name in _FIELDS:
        require(name in export, f'The file is not a Glacier Post export: it has no "{name}".')
    version, game_id, events = (export[name] for name in _FIELDS)
    require(
        type(version) is int and version == LOG_FORMAT,
        f"The export has format {shown(version)}, and this program reads format {LOG_FORMAT}.",
    )
    for name in export:
        require(name in (*_FIELDS, "hosting"), f"An export has no field {shown(name)}.")
    require(
        isinstance(game_id, str) and _GAME_ID.fullmatch(game_id),
        f"Expected the id to be a UUID in lower case, found {shown(game_id)}.",
    )
    require(isinstance(events, list) and events, 'Expected "events" to be a list of one or more.')
    return Envelope(game_id, events, _hosting(export["hosting"]) if "hosting" in export else None)


def _hosting(part: object) -> Hosting:
    try:
        return msgspec.convert(part, Hosting)
    except ValueError as error:
        raise Fault(f'The "hosting" part is malformed: {one_line(str(error))[:200]}.') from None
