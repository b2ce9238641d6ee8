"""The tables that sum up a ledger and a list of moves."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from engine.names import FOOD_CHAIN, Animal
from games.history.ledger import Ledger
from games.history.moves import MadeMove
from games.log.lifecycle import Channel


class ChannelsUsed(NamedTuple):
    channels: list[Channel]
    counts: list[tuple[Animal, list[int]]]


def points_by_cause(book: Ledger) -> list[tuple[str, list[int]]]:
    """A row for each cause, the richest first, with a column for each animal."""
    rows = {
        cause.replace("-", " "): [account.by_cause.get(cause, 0) for account in book.totals]
        for cause in dict.fromkeys(line.cause for line in book.lines)
    }
    return sorted(rows.items(), key=lambda row: -sum(row[1]))


def channels_used(moves: Sequence[MadeMove]) -> ChannelsUsed:
    counts = Counter((move.animal, move.channel) for move in moves)
    channels = [each for each in Channel if any(counts[animal, each] for animal in FOOD_CHAIN)]
    rows = ((animal, [counts[animal, each] for each in channels]) for animal in FOOD_CHAIN)
    return ChannelsUsed(channels, [(animal, row) for animal, row in rows if any(row)])
