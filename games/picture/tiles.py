"""One hex and all that is on it, drawn about its centre."""

from engine.board import Hex
from engine.components import TILE_POINTS
from engine.matching import dominant, endangered
from engine.names import Animal
from engine.scoring import ranks
from engine.state import State, Tile

from . import marks
from .layout import HALF_HEIGHT
from .looks import TERRAINS
from .shapes import FAINT, hexagon, placed, text

# By the number of animals on a tile, how many stand in each row.
_ROWS = ((), (1,), (1, 1), (1, 2), (2, 2), (1, 2, 2), (2, 2, 2))
_GAP = 2
_MIDDLE = -7
_ROOM_DOWN = 87
_LARGEST_CHIP = 1.4


def empty_hex(name: Hex, half_side: float) -> str:
    return vacancy(half_side - 3, HALF_HEIGHT - 6) + text(name, 0, 9, 26, fill=FAINT)


def vacancy(half_side: float, half_height: float) -> str:
    return hexagon(
        half_side,
        half_height,
        fill="none",
        stroke="#a3a7a8",
        stroke_width=2,
        stroke_dasharray="5 7",
    )


def tile_face(state: State, tile: Tile, half_side: float, *, changed: bool) -> str:
    points = " ".join(map(str, TILE_POINTS[tile.terrain]))
    return (
        hexagon(half_side, HALF_HEIGHT, fill=TERRAINS[tile.terrain], stroke=FAINT, stroke_width=2)
        + placed(0, 20 - HALF_HEIGHT, marks.name_plate(tile.hex, changed=changed))
        + text(tile.terrain, 0, HALF_HEIGHT - 32, 20)
        + text(points, 0, HALF_HEIGHT - 13, 19)
        + _species(state, tile, half_side)
    )


def _species(state: State, tile: Tile, half_side: float) -> str:
    """The dominant animal first, where its crown has room, and the others by rank."""
    leader = dominant(state, tile.hex)
    animals = sorted(ranks(tile), key=lambda animal: animal is not leader)
    if not animals:
        return ""
    rows = _ROWS[len(animals)]
    across, down = marks.CHIP_WIDTH + _GAP, marks.CHIP_HEIGHT + _GAP
    room_across = 4 * half_side - 2 * marks.DISK_RADIUS
    scale = min(_LARGEST_CHIP, room_across / (across * max(rows)), _ROOM_DOWN / (down * len(rows)))
    spots = [
        ((column - (length - 1) / 2) * across, (row - (len(rows) - 1) / 2) * down)
        for row, length in enumerate(rows)
        for column in range(length)
    ]
    chips = [
        placed(*spot, _chip(state, tile, animal, crowned=animal is leader))
        for spot, animal in zip(spots, animals, strict=True)
    ]
    return placed(0, _MIDDLE, *chips, scale=scale)


def _chip(state: State, tile: Tile, animal: Animal, *, crowned: bool) -> str:
    drawn = marks.chip(animal, tile.species[animal], endangered=endangered(state, animal, tile.hex))
    if crowned:
        drawn += placed(-18, -15, marks.crown(), scale=0.9)
    if animal in tile.hibernating:
        drawn += placed(22, -11, marks.sleep())
    return drawn
