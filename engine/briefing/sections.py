"""The shape of what a player is told, whether it ends up as plain text or as HTML."""

from msgspec import Struct


class Offer(Struct, frozen=True, tag="offer"):
    """A move or command inside a sentence: `lead "move" effect`. The effect is never empty."""

    move: str
    effect: str
    lead: str = ""


class Item(Struct, frozen=True, tag="item"):
    """One entry of a list, such as a tile or a card: `label: text`."""

    label: str
    text: str


Line = str | Offer | Item


class Section(Struct, frozen=True):
    title: str
    lines: list[Line]
