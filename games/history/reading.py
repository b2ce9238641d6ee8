"""The names in a question, read as people type them."""

import re

from engine import notation
from engine.board import HEXES, Hex
from engine.decisions.wording import either
from engine.errors import MoveError
from engine.names import Animal
from engine.notation.spelling import did_you_mean, quoted
from engine.notation.words import words_of
from games.errors import InvalidRequest
from games.log.format import FACTS
from games.log.situation import Situation

from .chronicle import Sieve

MAX_TURN = 9999
_LONGEST_NAME = 60


def read_sieve(
    situation: Situation, turn: str = "", animal: str = "", kind: str = "", tile: str = ""
) -> Sieve:
    """A blank is no condition, as in a form."""
    return Sieve(
        turn=read_turn(turn) if turn.strip() else None,
        animal=read_animal(situation, animal) if animal.strip() else None,
        kind=read_kind(kind) if kind.strip() else None,
        tile=read_hex(tile) if tile.strip() else None,
    )


def read_turn(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", text.strip()):
        raise InvalidRequest(
            f"{quoted(text)} is not a turn. Give a number up to {MAX_TURN}, or 0 for the set-up."
        )
    return int(text)


def read_animal(situation: Situation, text: str) -> Animal:
    try:
        animal = notation.read_animal(text)
    except MoveError as error:
        raise InvalidRequest(str(error)) from error
    in_play = situation.state.in_play()
    if in_play and animal not in in_play:
        raise InvalidRequest(f"The {animal} are not in this game. Choose from {either(in_play)}.")
    return animal


def read_hex(text: str) -> Hex:
    name = "".join(words_of(text[:_LONGEST_NAME])).upper()
    if name not in HEXES or len(text) > _LONGEST_NAME:
        raise InvalidRequest(f"{quoted(text)} is not a hex. They run from A1 to G4, like D3.")
    return name


def read_kind(text: str) -> str:
    kind = re.sub(r"[\s_-]+", "_", text.strip().lower())
    if kind not in FACTS:
        advice = did_you_mean(kind[:_LONGEST_NAME], FACTS) or " One is rank_scored."
        raise InvalidRequest(f"{quoted(text)} is not a kind of event.{advice}")
    return kind
