"""Chance is handed in: seeded for a game, refused for a preview, sampled for a bot."""

import hmac
import random
from collections.abc import Sequence
from functools import cached_property
from typing import Protocol, TypeVar

Item = TypeVar("Item")


class Chance(Protocol):
    def pick(self, number: int, sorted_items: Sequence[Item]) -> Item:
        """The item that the game's draw of this number takes from what is left."""


def seeded_pick(seed: bytes, message: str, sorted_items: Sequence[Item]) -> Item:
    """The item at HMAC-SHA256(seed, message), read as a big-endian integer, modulo their number."""
    return SeededChance(seed).pick(message, sorted_items)


class SeededChance:
    """The draws of a real game, which anyone can check once the seed is revealed."""

    def __init__(self, seed: bytes) -> None:
        self._seed = seed

    @cached_property
    def _keyed(self) -> hmac.HMAC:
        return hmac.new(self._seed, digestmod="sha256")

    def pick(self, number: int | str, sorted_items: Sequence[Item]) -> Item:
        signing = self._keyed.copy()
        signing.update(str(number).encode("ascii"))
        return sorted_items[int.from_bytes(signing.digest(), "big") % len(sorted_items)]


class DrawReached(Exception):
    """Play came to a draw where none may be made."""


class ImpossibleDraw(ValueError):
    """The outcome that was named is not among those that are left."""


class NoChance:
    """Stops play at the first draw."""

    def pick(self, number: int, sorted_items: Sequence[Item]) -> Item:
        raise DrawReached(f"draw {number}")


class SampledChance:
    """One way that the draws might fall, for looking ahead without the seed."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng

    def pick(self, number: int, sorted_items: Sequence[Item]) -> Item:
        return self._rng.choice(sorted_items)


class FirstChance:
    """For trying a move whose draw counts for nothing. Only Symbiotic draws within a move."""

    def pick(self, number: int, sorted_items: Sequence[Item]) -> Item:
        return sorted_items[0]


class NamedChance:
    """The outcomes that somebody wants to try, in order. After the last, play stops at a draw."""

    def __init__(self, outcomes: Sequence[str]) -> None:
        self.unused = list(outcomes)
        self.possible: list[str] = []
        """What the draw that stopped play could have given."""

    def pick(self, number: int, sorted_items: Sequence[Item]) -> Item:
        items = {str(item): item for item in sorted_items}
        if not self.unused:
            self.possible = list(items)
            raise DrawReached(f"draw {number}")
        named = "-".join(self.unused.pop(0).lower().split())
        if named not in items:
            raise ImpossibleDraw(f"That draw gives {', '.join(items)}, not '{named[:40]}'.")
        return items[named]
