"""A position with its changes as SVG or PNG: whole, or in the parts that a page lays out."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Self

from engine.rules.board import CORNER_POINTS, CORNERS_OF, Corner, Hex, corner_name
from engine.rules.names import Animal, Element, Terrain
from engine.rules.state import State

from . import marks
from .earth import Layout, hexes
from .looks import TERRAINS
from .marks import KEY_HEIGHT, key_pieces
from .panels import DISPLAY_HEIGHT, display_pieces, standings_height, standings_pieces
from .raster import png_of
from .shapes import WIDTH, Piece, Sheet, document, hexagon, line, pill, placed, tag

_CORNER_RING, _CORNER_REACH = 24, 36
_TERRAIN_WIDTH = 92


@dataclass(frozen=True)
class Scene:
    state: State
    changed: frozenset[Hex | Corner] = frozenset()
    since: Animal | None = None

    @classmethod
    def between(cls, before: State, now: State) -> Self:
        return cls(now, _differences(before, now))

    def svg(self, *, interactive: bool = False) -> str:
        """`interactive` lays an unseen shape over each hex and corner, named in `data-name`."""
        return self.sheet(interactive=interactive).svg()

    def sheet(self, *, interactive: bool = False) -> Sheet:
        state = self.state
        layout = Layout.of(state, standings_height(state), roomy=interactive)
        height = layout.top + layout.height
        pieces = [*standings_pieces(state), *earth_pieces(state, layout, self.changed)]
        pieces += key_pieces(self.since, height)
        height += KEY_HEIGHT
        if not state.winner:
            pieces += display_pieces(state, height)
            height += DISPLAY_HEIGHT
        return Sheet(f"The board in turn {state.turn}", height, tuple(pieces))

    def png(self) -> bytes:
        return png_of(self.sheet())


def board_svg(
    state: State,
    changed: Collection[Hex | Corner] = (),
    *,
    since: Animal | None = None,
    interactive: bool = False,
) -> str:
    """`changed` is the hexes and corners to mark, and `since` whose last move they date from."""
    return Scene(state, frozenset(changed), since).svg(interactive=interactive)


def earth_pieces(
    state: State, layout: Layout, changed: Collection[Hex | Corner]
) -> Iterator[Piece]:
    yield from hexes(state, layout, changed)
    yield from _disks(state, layout, changed)
    if layout.roomy:
        yield from _targets(state, layout)


def _disks(state: State, layout: Layout, changed: Collection[Corner]) -> Iterator[Piece]:
    for corner, point in CORNER_POINTS.items():
        if element := state.elements.get(corner):
            behind = marks.burst() if corner in changed else ""
            yield Piece(*layout.at(point), behind + marks.disk(element), marks.DISK_REACH)
        elif corner in changed:
            yield Piece(*layout.at(point), marks.cross(), marks.DISK_REACH)


def _targets(state: State, layout: Layout) -> Iterator[Piece]:
    unseen = {"fill": "none", "pointer_events": "all"}
    for name in layout.hexes:
        shape = hexagon(layout.half_side, layout.half_height, data_name=name, **unseen)
        yield Piece(*layout.centre(name), shape, layout.hex_reach)
    for corner in sorted({corner for name in layout.hexes for corner in CORNERS_OF[name]}):
        shape = tag("circle", r=24, data_name=corner_name(corner, state.tiles), **unseen)
        yield Piece(*layout.at(CORNER_POINTS[corner]), shape, marks.DISK_REACH)


def earth_svg(scene: Scene, *, interactive: bool) -> str:
    """The hexes and what is on them."""
    layout = Layout.of(scene.state, roomy=interactive)
    pieces = tuple(earth_pieces(scene.state, layout, scene.changed))
    return Sheet(f"The board in turn {scene.state.turn}", layout.height, pieces).svg()


@dataclass(frozen=True)
class Outlines:
    """The shape of each hex and corner, for a layer to lay between the tiles and the disks."""

    tiles: str
    disks: str
    box: str
    shapes: Mapping[Hex | Corner, str]


def outlined_earth(scene: Scene, *, roomy: bool) -> Outlines:
    """With `roomy`, empty hexes have their full size."""
    state = scene.state
    layout = Layout.of(state, roomy=roomy)
    tiles, disks = (
        Sheet(f"The {name} in turn {state.turn}", layout.height, tuple(pieces)).svg()
        for name, pieces in (
            ("tiles", hexes(state, layout, scene.changed)),
            ("disks", _disks(state, layout, scene.changed)),
        )
    )
    return Outlines(tiles, disks, f"0 0 {WIDTH} {layout.height}", _outlines(layout))


@lru_cache(maxsize=64)
def _outlines(layout: Layout) -> Mapping[Hex | Corner, str]:
    """They change only when earth grows."""
    inset = hexagon(layout.half_side - 2, layout.half_height - 4)
    shapes = {name: placed(*layout.centre(name), inset) for name in layout.hexes}
    # A corner can be hit beyond its ring, up to half the way to the next.
    reach = tag("circle", r=min(layout.half_side, _CORNER_REACH), fill="transparent", stroke="none")
    ring = reach + tag("circle", r=_CORNER_RING)
    return shapes | {name: placed(*layout.at(point), ring) for name, point in CORNER_POINTS.items()}


def key_svg(scene: Scene) -> str:
    pieces = tuple(key_pieces(scene.since, 0))
    return Sheet("What the marks on the board mean", KEY_HEIGHT, pieces).svg()


@cache
def icon_svg(name: Animal | Element) -> str:
    mark, reach = (marks.badge(name), 21) if isinstance(name, Animal) else (marks.disk(name), 17)
    return document((-reach, -reach, 2 * reach, 2 * reach), tag("title", name), mark)


@cache
def terrain_svg(terrain: Terrain) -> str:
    """Its name on its colour."""
    plate = pill(_TERRAIN_WIDTH, 24, 4, fill=TERRAINS[terrain])
    return document(
        (-_TERRAIN_WIDTH // 2, -12, _TERRAIN_WIDTH, 24),
        tag("title", terrain),
        plate,
        line(terrain, 0),
    )


def _differences(before: State, now: State) -> frozenset[Hex | Corner]:
    tiles = (name for name, tile in now.tiles.items() if tile != before.tiles.get(name))
    corners = (corner for corner, _ in before.elements.items() ^ now.elements.items())
    return frozenset((*tiles, *corners))
