from typing import ClassVar, Self

from msgspec import Struct

from engine.moves import Move


class Mistake(Exception):
    """A line that plainly tries to be a command. The message is a sentence for its writer."""


class Command(Struct, frozen=True):
    """One line of a mail. `str(command)` is its canonical spelling."""

    verb: ClassVar[str]
    example: ClassVar[str]
    purpose: ClassVar[str]
    """Finishes a sentence that starts with the example."""

    @classmethod
    def read(cls, rest: str) -> Self | None:
        """The command, given the text after its verb; None if the line is prose after all."""
        return None if words(rest) else cls()

    def details(self) -> list[object]:
        return []

    def __str__(self) -> str:
        return " ".join(str(word) for word in [self.verb, *self.details()] if word)


class Play(Command, frozen=True):
    """A move of the game."""

    move: Move
    text: str
    """As it was typed, which is how a refusal repeats it."""

    def __str__(self) -> str:
        return str(self.move)


def words(text: str) -> list[str]:
    """Colons, commas and closing marks carry no meaning."""
    return text.replace(":", " ").replace(",", " ").rstrip(" .!").split()
