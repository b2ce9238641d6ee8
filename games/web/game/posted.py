"""Reading the fields of the game page's forms."""

from dataclasses import dataclass
from uuid import UUID

from django.http import QueryDict

from engine.errors import MoveError
from engine.names import Animal
from engine.notation import read_animal
from games.accounts.models import Player
from games.errors import InvalidRequest, MoveRefused, Refused

MAX_TYPED = 2000
_MOST_DIGITS = 9


@dataclass(frozen=True)
class Posted:
    player: Player
    game_id: UUID
    fields: QueryDict

    @property
    def text(self) -> str:
        """Each form has one box at most."""
        text = self.fields.get("text", "")
        if len(text) > MAX_TYPED:
            raise InvalidRequest(f"A box holds {MAX_TYPED:,} characters; this has {len(text):,}.")
        return text

    @property
    def kept(self) -> str:
        return self.fields.get("text", "")[:MAX_TYPED]

    @property
    def lines(self) -> list[str]:
        return lines_of(self.text)

    @property
    def animals(self) -> tuple[Animal, ...]:
        try:
            return tuple(read_animal(word) for word in self.fields.getlist("animal") if word)
        except MoveError as error:
            raise InvalidRequest(str(error)) from error

    def number(self, name: str) -> int:
        return number_in(self.fields, name)


def lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def number_in(fields: QueryDict, name: str) -> int:
    digits = fields.get(name, "")
    if not digits.isdecimal() or len(digits) > _MOST_DIGITS:
        raise InvalidRequest(f"The form lacks a number for '{name}'. Load the page again.")
    return int(digits)


def refusal(error: Refused) -> str:
    return f"'{error.move}' was refused: {error}" if isinstance(error, MoveRefused) else str(error)
