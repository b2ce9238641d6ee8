"""The events that a question picks out: those of a tile, of an animal, or of a filter."""

from collections.abc import Sequence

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
    tile: Hex | None = None
    """A hex, with the disks on its corners."""

    def passes(self, moment: Moment) -> bool:
        return (
            self.turn in (None, moment.turn)
            and self.kind in (None, moment.entry.data.kind)
            and (self.animal is None or _involves(moment, self.animal))
            and (self.tile is None or _touches(moment, self.tile))
        )


def sifted_seqs(entries: Sequence[Entry], sieve: Sieve) -> list[int]:
    return [moment.entry.seq for moment in walk(entries) if sieve.passes(moment)]


def chronicle(entries: Sequence[Entry], sieve: Sieve) -> list[Happening]:
    """Being asked is no deed, so questions are told only if their kind is asked for."""
    return [
        happening(moment)
        for moment in walk(entries)
        if sieve.passes(moment) and (sieve.kind or not isinstance(moment.entry.data, Asked))
    ]


def happening(moment: Moment) -> Happening:
    entry = moment.entry
    kind = entry.data.kind
    return Happening(entry.seq, entry.at, moment.turn, kind, moment.undone, sentence(moment))


def _touches(moment: Moment, tile: Hex) -> bool:
    places = (tile, *CORNERS_OF[tile])
    return any(getattr(moment.entry.data, field, None) in places for field in _PLACE_FIELDS)


def _involves(moment: Moment, animal: Animal) -> bool:
    fact = moment.entry.data
    seat = getattr(fact, "seat", None) if isinstance(fact, Lifecycle) else None
    return (
        any(getattr(fact, field, None) == animal for field in _ANIMAL_FIELDS)
        or any(animal in getattr(fact, field, ()) for field in _ANIMALS_FIELDS)
        or (seat is not None and animal in moment.before.seats[seat].animals)
    )
