"""Every point and its cause. Points that were undone are not in it."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from engine.board import Hex
from engine.events import AnimalEntered, Cause, ScoreChanged
from engine.names import FOOD_CHAIN, Animal
from games.log.format import Entry

from .sentences import sentence
from .walking import walk


class LedgerLine(Struct, frozen=True):
    """`total` is the animal's score after this change."""

    seq: int
    turn: int
    animal: Animal
    change: int
    total: int
    cause: Cause
    tile: Hex | None
    sentence: str


class Account(Struct, frozen=True):
    animal: Animal
    total: int
    by_cause: dict[Cause, int]


class Ledger(Struct, frozen=True):
    """The lines are oldest first, and the totals in food-chain order."""

    lines: list[LedgerLine]
    totals: list[Account]


def ledger(entries: Sequence[Entry]) -> Ledger:
    lines: list[LedgerLine] = []
    earned: dict[Animal, Counter[Cause]] = {}
    for moment in walk(entries):
        fact = moment.entry.data
        if isinstance(fact, AnimalEntered):
            earned[fact.animal] = Counter()
        elif isinstance(fact, ScoreChanged) and not moment.undone:
            earned[fact.animal][fact.cause] += fact.change
            lines.append(
                LedgerLine(
                    seq=moment.entry.seq,
                    turn=moment.turn,
                    animal=fact.animal,
                    change=fact.change,
                    total=earned[fact.animal].total(),
                    cause=fact.cause,
                    tile=getattr(fact, "tile", None),
                    sentence=sentence(moment),
                )
            )
    in_play = (animal for animal in FOOD_CHAIN if animal in earned)
    return Ledger(
        lines, [Account(each, earned[each].total(), dict(earned[each])) for each in in_play]
    )
