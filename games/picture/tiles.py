"""The hexes, and the species on them."""

from collections.abc import Container, Iterator

from engine.board import Hex
from engine.components import TILE_POINTS
from engine.matching import dominant, endangered
from engine.names import Animal, Terrain
from engine.scoring import ranks
from engine.state import State, Tile

from . import marks
from .layout import HALF_HEIGHT, Layout
from .looks import TERRAINS
from .shapes import FAINT, hexagon, placed, text
from .sheet import Piece

# By the number of animals on a tile, how many stand in each row.
_ROWS = ((1,), (1, 1), (1, 2), (2, 2), (1, 2, 2), (2, 2, 2))
_CELL = marks.CHIP_WIDTH + 2, marks.CHIP_HEIGHT + 2
_MIDDLE = -9
_ROOM_DOWN = 87
_LARGEST_CHIP = 1.3


def hexes(state: State, layout: Layout, changed: Container[Hex]) -> Iterator[Piece]:
    """Layer by layer, so that no hex covers what stands out from its neighbour."""
    half_side, reach = layout.half_side, layout.hex_reach
    for name in layout.hexes:
        tile = state.tiles.get(name)
        ground = _ground(tile.terrain, half_side) if tile else _vacancy(half_side)
        yield Piece(*layout.centre(name), ground, reach)
    for name in layout.hexes:
        if name in changed:
            yield Piece(*layout.centre(name), marks.frame(half_side, HALF_HEIGHT), reach)
    for name in layout.hexes:
        x, y = layout.centre(name)
        if name in state.tiles:
            plate = marks.name_plate(name, changed=name in changed)
            yield Piece(x, y + 20 - HALF_HEIGHT, plate, (20, 14))
            yield from _species(state, state.tiles[name], layout)
        else:
            yield Piece(x, y, text(name, 0, 9, 26, fill=FAINT), (20, 14))


def _vacancy(half_side: int) -> str:
    return marks.vacancy(half_side - 3, HALF_HEIGHT - 7)


def _ground(terrain: Terrain, half_side: int) -> str:
    return (
        hexagon(half_side, HALF_HEIGHT, fill=TERRAINS[terrain], stroke=FAINT, stroke_width=2)
        + text(terrain, 0, HALF_HEIGHT - 38, 20)
        + text(points(terrain), 0, HALF_HEIGHT - 19, 20)
    )


def points(terrain: Terrain) -> str:
    return "·".join(map(str, TILE_POINTS[terrain]))


def _species(state: State, tile: Tile, layout: Layout) -> Iterator[Piece]:
    """The dominant animal first, where its crown has room, and the others by rank."""
    if not tile.species:
        return
    leader = dominant(state, tile.hex)
    animals = sorted(ranks(tile), key=lambda animal: animal is not leader)
    scale, spots = _arrangement(len(animals), layout.half_side)
    x, y = layout.centre(tile.hex)
    for (right, down), animal in zip(spots, animals, strict=True):
        chip = placed(0, 0, _chip(state, tile, animal, crowned=animal is leader), scale=scale)
        yield Piece(x + round(right), y + _MIDDLE + round(down), chip, (42, 32))


def _arrangement(count: int, half_side: int) -> tuple[float, list[tuple[float, float]]]:
    """The largest scale at which this many chips fit a hex, and where each one goes."""
    rows = _ROWS[count - 1]
    across, down = _CELL
    room_across = 4 * half_side - 2 * marks.DISK_RADIUS
    scale = min(_LARGEST_CHIP, room_across / (across * max(rows)), _ROOM_DOWN / (down * len(rows)))
    return scale, [
        ((column - (length - 1) / 2) * across * scale, (row - (len(rows) - 1) / 2) * down * scale)
        for row, length in enumerate(rows)
        for column in range(length)
    ]


def _chip(state: State, tile: Tile, animal: Animal, *, crowned: bool) -> str:
    drawn = marks.chip(animal, tile.species[animal], endangered=endangered(state, animal, tile.hex))
    if crowned:
        drawn += placed(-19, -16, marks.crown(), scale=0.9)
    if animal in tile.hibernating:
        drawn += placed(21, -13, marks.sleep())
    return drawn
