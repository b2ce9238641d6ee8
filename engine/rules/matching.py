"""How well an animal's elements match a tile's disks, and what follows from it."""

from engine.rules.board import CORNERS_OF, Hex
from engine.rules.components import PRINTED
from engine.rules.names import Animal, Element
from engine.rules.state import State


def held(state: State, animal: Animal) -> tuple[Element, ...]:
    """The animal's elements, printed and added."""
    return PRINTED[animal] + state.animals[animal].added


def match(state: State, animal: Animal, tile: Hex) -> int:
    """For each element that the animal holds, the tile's disks of that type, summed."""
    elements, disks, total = held(state, animal), state.elements, 0
    for corner in CORNERS_OF[tile]:
        if corner in disks:
            total += elements.count(disks[corner])
    return total


def endangered(state: State, animal: Animal, tile: Hex) -> bool:
    """Whether the animal has species on the tile and a match of 0, hibernating or not."""
    if animal not in state.tiles[tile].species:
        return False
    elements, disks = held(state, animal), state.elements
    for corner in CORNERS_OF[tile]:  # noqa: SIM110  A generator is slower, and the bot asks often.
        if corner in disks and disks[corner] in elements:
            return False
    return True


def dominant(state: State, tile: Hex) -> Animal | None:
    """The animal there whose match is at least 1 and higher than every other's."""
    leader, best = None, 0
    for animal in state.tiles[tile].species:
        score = match(state, animal, tile)
        if score > best:
            leader, best = animal, score
        elif score == best:
            leader = None
    return leader
