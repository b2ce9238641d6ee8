"""Reseed: the table is made ready for the next turn."""

from bisect import bisect_left
from itertools import pairwise

from engine.rules.components import CARDS_FACE_UP, DISKS_IN_A_BOX
from engine.rules.events import BoxEmptied, CardDealt, ElementDrawn, PawnAdvanced, TileRevealed
from engine.rules.names import ROW_SPACES, Box, Card, Row
from engine.rules.table import Table

# In this order each box is empty before another is poured into it. None is the bag.
_POURS: tuple[tuple[Box, Box | None], ...] = (
    (Box.REGRESSION, None),
    (Box.DEPLETION, None),
    (Box.WANDERLUST, None),
    (Box.WASTELAND, Box.DEPLETION),
    (Box.ABUNDANCE, Box.WASTELAND),
    (Box.ADAPTATION, Box.REGRESSION),
)


def reseed(table: Table) -> None:
    deal_cards(table)
    advance_glaciation_queue(table)
    pour_boxes(table)
    fill_boxes(table)
    reveal_tiles(table)


def deal_cards(table: Table) -> None:
    """Deal until five are face up or the deck is empty. Ice Age is last, and uses no draw."""
    state, last = table.state, Card.ICE_AGE
    while state.deck and len(state.cards) < CARDS_FACE_UP:
        others = [card for card in state.deck if card is not last]
        table.emit(CardDealt(*table.draw(others)) if others else CardDealt(last))


def advance_glaciation_queue(table: Table) -> None:
    """Pawns on glaciation 2, 3 and 4, in that order, each move up one space if it is vacant."""
    spaces = table.state.spaces
    for ahead, behind in pairwise(ROW_SPACES[Row.GLACIATION]):
        if behind in spaces and ahead not in spaces:
            table.emit(PawnAdvanced(spaces[behind], behind, ahead))


def pour_boxes(table: Table) -> None:
    for box, into in _POURS:
        if disks := table.state.boxes[box]:
            table.emit(BoxEmptied(box, disks, into))


def fill_boxes(table: Table) -> None:
    """Four disks each for Adaptation, Abundance and Wanderlust; fewer if the bag runs out."""
    disks = table.state.disks_in_bag()
    for box in (Box.ADAPTATION, Box.ABUNDANCE, Box.WANDERLUST):
        for _ in range(min(DISKS_IN_A_BOX, len(disks))):
            element, number = table.draw(disks)
            table.emit(ElementDrawn(element, box, number))
            del disks[bisect_left(disks, element)]


def reveal_tiles(table: Table) -> None:
    """Each stack that has tiles and none face up turns one up."""
    for number, stack in enumerate(table.state.stacks, start=1):
        if stack.hidden and stack.face is None:
            table.emit(TileRevealed(number, *table.draw(table.state.face_down)))
