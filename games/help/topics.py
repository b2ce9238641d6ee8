"""The topics, and finding one by whatever a person calls it."""

from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.names import Card, Row
from engine.narration import ABILITY_TEXT, ACTION_TEXT, CARD_TEXT
from engine.notation import FORMS

from .commands import COMMAND_TEXT
from .terms import ASKS, DECISION_TEXT, SYNONYMS, TERM_TEXT

_LEAST_LIKENESS = 0.6
_SHORTEST_PREFIX = 3


class Kind(StrEnum):
    COMMAND = "command"
    ACTION = "action"
    DECISION = "decision"
    CARD = "card"
    ANIMAL = "animal"
    TERM = "term"


class Topic(Struct, frozen=True):
    """`example` shows how it is written, which need not be legal in any game."""

    name: str
    kind: Kind
    text: str
    example: str | None = None


def _topics() -> Iterator[Topic]:
    for verb, (example, text) in COMMAND_TEXT.items():
        yield Topic(verb, Kind.COMMAND, text, example)
    for row, text in ACTION_TEXT.items():
        yield Topic(str(row), Kind.ACTION, text, _form(row))
    for decision, text in DECISION_TEXT.items():
        yield Topic(str(decision), Kind.DECISION, text, FORMS[decision])
    for card, text in CARD_TEXT.items():
        yield Topic(str(card), Kind.CARD, text, _form(card) or f"take {card}")
    for animal, text in ABILITY_TEXT.items():
        yield Topic(str(animal), Kind.ANIMAL, text)
    for term, text in TERM_TEXT.items():
        yield Topic(term, Kind.TERM, text)


def _form(asker: Row | Card) -> str | None:
    forms = {str(decision): form for decision, form in FORMS.items()}
    return forms.get(ASKS.get(asker, asker))


def _spelling(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower())).removesuffix("s")


TOPICS = tuple(_topics())

_ALSO = SYNONYMS | {str(asked): asker for asker, asked in ASKS.items() if isinstance(asker, Row)}
_SPELT = {_spelling(topic.name): topic for topic in TOPICS}
_SPELT |= {_spelling(synonym): _SPELT[_spelling(name)] for synonym, name in _ALSO.items()}


def is_topic(text: str) -> bool:
    return _spelling(text) in _SPELT


def look_up(text: str) -> Topic | None:
    """The topic of that name, or else the nearest, if any is near."""
    wanted = _spelling(text)
    begun = [each for each in _SPELT if len(wanted) >= _SHORTEST_PREFIX and each.startswith(wanted)]
    best = process.extractOne(
        wanted,
        begun or list(_SPELT),
        scorer=OSA.normalized_similarity,
        score_cutoff=0 if begun else _LEAST_LIKENESS,
    )
    return _SPELT[best[0]] if best else None
