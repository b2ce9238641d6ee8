"""Commands that carry a person's own words. The colon tells them from prose."""

from typing import Self

from .base import Command, Mistake, own_words


class Note(Command, frozen=True):
    text: str

    @classmethod
    def read(cls, rest: str) -> Self | None:
        before, colon, text = rest.partition(":")
        return cls(own_words(text)) if colon and not before.strip() else None

    def __str__(self) -> str:
        return f"{self.verb}: {self.text}".rstrip()


class Say(Note, frozen=True):
    verb = "say"

    def __post_init__(self) -> None:
        if not self.text:
            raise Mistake("Write what you want to say after the colon, on the same line.")


class Memo(Note, frozen=True):
    verb = "memo"
