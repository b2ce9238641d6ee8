"""Where an audit's draws come from: the seed if it is known, and otherwise the log's own word."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from engine.chance import Item
from engine.events import CardDealt, ElementDrawn, ElementGainedByChance, TileRevealed
from games.log.format import commitment
from games.log.lifecycle import Abandoned, Finished

_SEED = re.compile(r"[0-9a-f]{64}")
_DRAWN_FIELD = {
    CardDealt.kind: "card",
    ElementDrawn.kind: "element",
    ElementGainedByChance.kind: "element",
    TileRevealed.kind: "terrain",
}


def opens(seed: object, committed: str) -> bool:
    if not (isinstance(seed, str) and _SEED.fullmatch(seed)):
        return False
    return commitment(bytes.fromhex(seed)) == committed


def find_seed(events: list[Any], live_seed: str | None, committed: str) -> bytes | None:
    """A seed that does not fit is left aside, so that it casts no blame on an honest draw."""
    ends = (Finished.kind, Abandoned.kind)
    revealed = [data.get("seed") for kind, data in _unjudged(events) if kind in ends]
    fitting = (seed for seed in (*revealed, live_seed) if seed and opens(seed, committed))
    return next(map(bytes.fromhex, fitting), None)


class LoggedChance:
    """Draws what the log says was drawn, provided that it was there to be drawn."""

    def __init__(self, events: list[Any]) -> None:
        self._logged: dict[int, object] = {}
        self.impossible: dict[int, list[str]] = {}
        """What each draw that the log got wrong could have been."""
        for kind, data in _unjudged(events):
            if kind in _DRAWN_FIELD and isinstance(data.get("draw"), int):
                self._logged.setdefault(data["draw"], data.get(_DRAWN_FIELD[kind]))

    def pick(self, number: int, sorted_items: Sequence[Item]) -> Item:
        for item in sorted_items:
            if item == self._logged.get(number):
                return item
        # Any item will do: the comparison with the log fails at this draw, or before it.
        self.impossible[number] = sorted(set(map(str, sorted_items)))
        return sorted_items[0]


def _unjudged(events: list[Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    for event in events:
        if isinstance(event, dict):
            kind, data = event.get("kind"), event.get("data")
            if isinstance(kind, str) and isinstance(data, dict):
                yield kind, data
