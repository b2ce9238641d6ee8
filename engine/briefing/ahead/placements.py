"""A ranked list of spaces for each pawn, good whatever the others take first."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count

from engine.actions.placing import PLACE, vacant_spaces
from engine.bots.placement import space_worth
from engine.errors import MoveError
from engine.moves import Move, Place
from engine.names import ROW_OF, Animal, Row
from engine.orders import Order
from engine.referee import pending
from engine.state import State

_LISTED = 5
# Of those listed, so many are the best spaces outright. The rest are likely to be still vacant.
_HOPEFUL = 2
# Their spaces differ too much for "the first vacant one".
_NAMED_SINGLY = (Row.GLACIATION, Row.SPECIATION, Row.COMPETITION)


def _ranking(state: State, animal: Animal) -> list[Move]:
    """Best first. A row stands for its first vacant space."""
    worth: dict[Move, float] = {}
    for row in Row:
        vacant = vacant_spaces(state, row)
        for space in vacant if row in _NAMED_SINGLY else vacant[:1]:
            name = space if row in _NAMED_SINGLY or row in ROW_OF else row
            worth[Place(name)] = space_worth(state, animal, space)
    return sorted(worth, key=lambda move: -worth[move])


def ranked_spaces(state: State, animal: Animal) -> list[Move]:
    return _ranking(state, animal)[:_LISTED]


def placements(state: State, animal: Animal, queued: Sequence[Order]) -> dict[int, list[Move]]:
    """By the pawn's number in the hand, from 1, where neither an order nor the prompt places it.

    Planning is played out with each animal taking what looks best to it.
    """
    asked_now = int(pending(state).animal is animal)
    pawns = state.animals[animal].pawns
    if max(len(queued), asked_now) >= pawns:
        return {}
    alone, crowded, lists = state.copy(), state.copy(), {}
    for pawn, _ in zip(range(pawns), _own_turns(crowded, animal), strict=False):
        if pawn < len(queued):
            moves = list(queued[pawn].wish.alternatives)
        else:
            moves = _listed(_ranking(alone, animal), _ranking(crowded, animal))
            if moves and pawn >= asked_now:
                lists[pawn + 1] = moves
        _place(alone, animal, [_place(crowded, animal, moves)])
    return lists


def _listed(best: list[Move], likely: list[Move]) -> list[Move]:
    chosen = list(dict.fromkeys([*best[:_HOPEFUL], *likely]))[:_LISTED]
    return [move for move in best if move in chosen]


def _own_turns(board: State, animal: Animal) -> Iterator[None]:
    """Places the others' pawns on the board, and stops each time that the animal is next."""
    first = board.initiative.index(pending(board).animal)
    order = board.initiative[first:] + board.initiative[:first]
    for placed in count():
        for other in order:
            if other is animal:
                yield
            elif placed < board.animals[other].pawns:
                _place(board, other, _ranking(board, other))


def _place(board: State, animal: Animal, moves: Sequence[Move | None]) -> Move | None:
    """Puts a pawn on the first of these that is vacant, and says which that was."""
    for move in moves:
        if isinstance(move, Place):
            with suppress(MoveError):
                board.spaces[PLACE.check(board, pending(board), move).space] = animal
                return move
    return None
