"""The moves that name one thing at most, as `str(move)` writes them.

Two moves in three are of these, and buttons, programs and the log spell them just so. They are
looked up. Any other spelling goes through the grammar, which gives the same move.
"""

from engine.rules import moves
from engine.rules.board import HEXES
from engine.rules.moves import Move
from engine.rules.names import ELEMENTS, FOOD_CHAIN, SPACES, Animal, Card

_OF_AN_ELEMENT = (moves.Adapt, moves.Protect, moves.Wasteland)
_OF_A_TILE = (moves.Dominate, moves.Glaciate, moves.Save, moves.Spawn)
_MOVES: list[Move] = [
    moves.Pass(),
    *map(moves.Place, SPACES),
    *map(moves.Take, Card),
    *(kind(element) for kind in _OF_AN_ELEMENT for element in ELEMENTS),
    *(kind(place) for kind in _OF_A_TILE for place in HEXES),
]

# Each with the animal that is named before it, if one is.
ONE_PART_MOVES: dict[str, tuple[Animal | None, Move]] = {
    f"{animal}: {move}" if animal else str(move): (animal, move)
    for move in _MOVES
    for animal in (None, *FOOD_CHAIN)
}
