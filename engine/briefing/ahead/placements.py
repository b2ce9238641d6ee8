"""A ranked list of spaces for each pawn, good whatever the others take first."""

from contextlib import suppress

from engine.actions.placing import PLACE, vacant_spaces
from engine.bots.placement import space_worth
from engine.errors import MoveError
from engine.moves import Move, Place
from engine.names import ROW_OF, Animal, Row
from engine.orders import Order
from engine.referee import pending
from engine.state import State

_LISTED = 5
# Their spaces differ too much for "the first vacant one".
_NAMED_SINGLY = (Row.GLACIATION, Row.SPECIATION, Row.COMPETITION)


def ranked_spaces(state: State, animal: Animal) -> list[Move]:
    """Best first. A row stands for its first vacant space."""
    worth: dict[Move, float] = {}
    for row in Row:
        vacant = vacant_spaces(state, row)
        for space in vacant if row in _NAMED_SINGLY else vacant[:1]:
            name = space if row in _NAMED_SINGLY or row in ROW_OF else row
            worth[Place(name)] = space_worth(state, animal, space)
    return sorted(worth, key=lambda move: -worth[move])[:_LISTED]


def placements(state: State, animal: Animal, queued: list[Order]) -> dict[int, list[Move]]:
    """By the pawn's number in the hand, from 1, where neither an order nor the prompt places it.

    Each list supposes that the pawns before it got their first choice.
    """
    board, lists = state.copy(), {}
    for pawn in range(state.animals[animal].pawns):
        if pawn < len(queued):
            _place(board, animal, list(queued[pawn].wish.alternatives))
        elif moves := ranked_spaces(board, animal):
            _place(board, animal, moves)
            if pawn or pending(state).animal is not animal:
                lists[pawn + 1] = moves
    return lists


def _place(board: State, animal: Animal, moves: list[Move]) -> None:
    for move in moves:
        if isinstance(move, Place):
            with suppress(MoveError):
                board.spaces[PLACE.check(board, pending(board), move).space] = animal
                return
