"""Commands that leave a seat to the bot, or to somebody else."""

from typing import Self

from engine.names import Animal

from .base import Command, Mistake, read_address, words, words_with_addresses
from .seating import read_animals


class Resign(Command, frozen=True):
    verb = "resign"

    @classmethod
    def read(cls, rest: str) -> Self | None:
        return cls() if words(rest.lower()) in ([], ["confirm"], ["please"]) else None


class Substitute(Command, frozen=True):
    verb = "substitute"
    address: str
    animal: Animal | None = None

    @classmethod
    def read(cls, rest: str) -> Self | None:
        address, *more = words_with_addresses(rest) or [""]
        if "@" not in address:
            if address and "@" not in rest:
                return None
            raise Mistake("After substitute comes the mail address of whoever takes the seat.")
        animals = read_animals([word for word in more if word.lower() != "for"])
        if animals is None or len(animals) > 1:
            raise Mistake("Only one animal may follow the address, to name the seat.")
        return cls(read_address(address), *animals)

    def details(self) -> list[object]:
        return [self.address, self.animal]

    def is_unmistakable(self) -> bool:
        return True
