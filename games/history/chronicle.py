"""The events that a question picks out: those of a tile, of an animal, or of a filter."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from engine.board import CORNERS_OF, Hex
from engine.events import Asked
from engine.names import Animal
from games.log.format import Entry
from games.log.lifecycle import Lifecycle

from .sentences import sentence
from .walking import Moment, walk

_PLACE_FIELDS = ("tile", "origin", "destination", "corner")
_ANIMAL_FIELDS = ("animal", "by", "overtaken", "dominant", "taker")
_ANIMALS_FIELDS = ("animals", "winner")


class Happening(Struct, frozen=True):
    """An event in words. One that is `undone` was taken back later."""

    seq: int
    at: str
    turn: int
    kind: str
    undone: bool
    sentence: str


class Sieve(Struct, frozen=True):
    """An event passes if it meets every condition that is given."""

    turn: int | None = None
    animal: Animal | None = None
    kind: str | None = None

    def passes(self, moment: Moment) -> bool:
        return (
            self.turn in (None, moment.turn)
            and self.kind in (None, moment.entry.data.kind)
            and (self.animal is None or _involves(moment, self.animal))
        )


def sifted(entries: Sequence[Entry], sieve: Sieve) -> list[Happening]:
    return _told(entries, sieve.passes)


def of_tile(entries: Sequence[Entry], tile: Hex) -> list[Happening]:
    """What happened on a hex, and to the disks on its corners."""
    places = {tile, *CORNERS_OF[tile]}
    return _told(entries, lambda moment: _is_deed(moment) and _touches(moment, places))


def of_animal(entries: Sequence[Entry], animal: Animal) -> list[Happening]:
    """What an animal did, and what was done to it."""
    return _told(entries, lambda moment: _is_deed(moment) and _involves(moment, animal))


def happening(moment: Moment) -> Happening:
    entry = moment.entry
    kind = entry.data.kind
    return Happening(entry.seq, entry.at, moment.turn, kind, moment.undone, sentence(moment))


def _told(entries: Sequence[Entry], wanted: Callable[[Moment], bool]) -> list[Happening]:
    return [happening(moment) for moment in walk(entries) if wanted(moment)]


def _is_deed(moment: Moment) -> bool:
    return not isinstance(moment.entry.data, Asked)


def _touches(moment: Moment, places: set[str]) -> bool:
    return any(getattr(moment.entry.data, field, None) in places for field in _PLACE_FIELDS)


def _involves(moment: Moment, animal: Animal) -> bool:
    fact = moment.entry.data
    seat = getattr(fact, "seat", None) if isinstance(fact, Lifecycle) else None
    return (
        any(getattr(fact, field, None) == animal for field in _ANIMAL_FIELDS)
        or any(animal in getattr(fact, field, ()) for field in _ANIMALS_FIELDS)
        or (seat is not None and animal in moment.before.seats[seat].animals)
    )
