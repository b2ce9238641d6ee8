"""Commands about time."""

import re
from typing import Self

from .base import Command, Mistake

_HOURS_IN = {"m": 1 / 60, "h": 1, "d": 24, "w": 168}
_LENGTH = re.compile(r"([0-9]{1,9}(?:[.,][0-9]{1,9})?) ?(m|min|minute|h|hr|hour|d|day|w|week)s?")
_UNTIL = re.compile(r"(?:(until|untill|till?|through|thru)|for) (.+)", re.IGNORECASE)
_MOST_WORDS_IN_A_DATE = 5


class Deadline(Command, frozen=True):
    verb = "deadline"
    hours: float | None

    @classmethod
    def read(cls, rest: str) -> Self | None:
        text = " ".join(rest.lower().split()).strip(" :=.!")
        if text in ("none", "off", "no", "never"):
            return cls(None)
        if length := _LENGTH.fullmatch(text):
            return cls(float(length[1].replace(",", ".")) * _HOURS_IN[length[2][0]])
        if len(text.split()) > 2:
            return None
        raise Mistake("After deadline comes a time such as 48 hours or 3 days, or the word none.")

    def details(self) -> list[object]:
        return ["none" if self.hours is None else f"{self.hours:g} hours"]

    def is_unmistakable(self) -> bool:
        return True


class Away(Command, frozen=True):
    """The date is read later, since that takes the player's time zone."""

    verb = "away"
    until: str

    @classmethod
    def read(cls, rest: str) -> Self | None:
        text = " ".join(rest.split()).strip(" :.!")
        if text.lower() in ("", "until"):
            raise Mistake("Say until when, as in 'away until 5 Jan'.")
        when = _UNTIL.fullmatch(text)
        if not when or len(when[2].split()) > _MOST_WORDS_IN_A_DATE:
            return None
        if when[1]:
            return cls(when[2])
        is_length = re.fullmatch(r"\w+ (day|week|month)s?", when[2], re.IGNORECASE)
        return cls(f"in {when[2]}") if is_length else None

    def details(self) -> list[object]:
        return ["until", self.until]


class Back(Command, frozen=True):
    verb = "back"
