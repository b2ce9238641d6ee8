"""Time zones as people type them."""

import re
import unicodedata
from functools import cache
from zoneinfo import available_timezones

from rapidfuzz import fuzz, process

from games.errors import InvalidRequest

_LONGEST = 64
_LEAST_LIKENESS = 70
# The database keeps a few cities under two names, and means the same by both.
_OLD_NAMES = {"Asia/Istanbul", "Europe/Nicosia"}


def read_time_zone(text: str) -> str:
    """A zone's name, or its city if no other zone has one of that name."""
    wanted = _spelling(text[:_LONGEST])
    found = _zones().get(wanted, [])
    if len(found) == 1:
        return found[0]
    if found:
        raise InvalidRequest(f"That time zone could be {' or '.join(found)}. Write one in full.")
    near = process.extract(
        wanted, list(_zones()), scorer=fuzz.ratio, limit=3, score_cutoff=_LEAST_LIKENESS
    )
    zones = dict.fromkeys(zone for spelling, _, _ in near for zone in _zones()[spelling])
    advice = f"Did you mean {' or '.join(zones)}?" if zones else "Name a large city, as in Berlin."
    raise InvalidRequest(f"There is no such time zone. {advice}")


def _spelling(text: str) -> str:
    """Accents, spaces and slashes go; the sign of an offset stays."""
    return "".join(re.findall(r"[a-z0-9]|[+-](?=\d)", unicodedata.normalize("NFKD", text).lower()))


@cache
def _zones() -> dict[str, list[str]]:
    names = sorted(available_timezones())
    cities: dict[str, list[str]] = {}
    for name in names:
        # Etc/GMT+2 lies two hours west, the opposite of what anybody means by GMT+2.
        if "/" in name and not name.startswith("Etc/") and name not in _OLD_NAMES:
            cities.setdefault(_spelling(name.rpartition("/")[2]), []).append(name)
    whole = {_spelling(name): [name] for name in names if name != "localtime"}
    return {city: _without_shortened(zones) for city, zones in cities.items()} | whole


def _without_shortened(zones: list[str]) -> list[str]:
    """America/Buenos_Aires is an older spelling of America/Argentina/Buenos_Aires."""
    longer = {f"{z.partition('/')[0]}/{z.rpartition('/')[2]}" for z in zones if z.count("/") > 1}
    return [zone for zone in zones if zone not in longer]
