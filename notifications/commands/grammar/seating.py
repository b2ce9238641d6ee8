"""Commands that fill a game's seats."""

from typing import Self

from engine.errors import MoveError
from engine.names import Animal
from engine.notation import read_animal, within_one_edit

from .base import Command, Mistake, words

_FILLERS = {"and", "+", "the", "as", "with"}


def read_animals(names: list[str]) -> tuple[Animal, ...] | None:
    """None if the words are not even meant as animals."""
    names = [part for name in names for part in name.lower().split("+") if part]
    names = [name for name in names if name not in _FILLERS]
    try:
        return tuple(map(read_animal, names))
    except MoveError as error:
        if any(within_one_edit(name, Animal) for name in names) or len(names) == 1:
            raise Mistake(str(error)) from error
        return None


def read_address(word: str) -> str:
    """Mail apps turn an address into `ann@example.org<mailto:ann@example.org>`, or bracket it."""
    return word.strip("<>").partition("<")[0].removeprefix("mailto:").lower()


class Join(Command, frozen=True):
    verb = "join"
    example = "join birds"
    purpose = "accepts an invitation. Leave the animal out to be dealt one."
    animals: tuple[Animal, ...] = ()

    @classmethod
    def read(cls, rest: str) -> Self | None:
        animals = read_animals(words(rest))
        return None if animals is None else cls(animals)

    def details(self) -> list[object]:
        return [*self.animals]


class Decline(Command, frozen=True):
    verb = example = "decline"
    purpose = "turns an invitation down."


class Invite(Command, frozen=True):
    verb = "invite"
    example = "invite bot"
    purpose = "fills an open seat of your game. Write an address in place of the bot for a person."
    address: str | None
    """None for the bot."""
    animals: tuple[Animal, ...] = ()

    @classmethod
    def read(cls, rest: str) -> Self | None:
        parts = rest.lstrip(": ").rstrip(" .!").replace(",", " ").split()
        parts = [word for word in parts if not word.lower().startswith("<mailto:")]
        guest = read_address(parts[0]) if parts else ""
        if guest != "bot" and "@" not in guest:
            if len(parts) > 2 and "@" not in rest:
                return None
            raise Mistake("After invite comes a mail address, or the word bot.")
        animals = read_animals(parts[1:])
        if animals is None:
            raise Mistake("Invite one guest a line. Only animals may follow the address.")
        return cls(None if guest == "bot" else guest, animals)

    def details(self) -> list[object]:
        return [self.address or "bot", *self.animals]
