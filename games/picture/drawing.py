"""The whole table as SVG. It holds no text that a player wrote."""

from collections.abc import Collection

from engine.board import CENTRES, CORNER_POINTS, CORNERS_OF, Corner, Hex, corner_name
from engine.names import Animal
from engine.state import State

from . import marks
from .layout import HALF_HEIGHT, WIDTH, Layout
from .legend import legend
from .shapes import FONT, INK, PAPER, hexagon, placed, tag
from .tiles import empty_hex, tile_face


def board_svg(
    state: State,
    changed: Collection[Hex | Corner] = (),
    *,
    since: Animal | None = None,
    interactive: bool = False,
) -> str:
    """`changed` is the hexes and corners to mark, and `since` whose last move they date from.

    `interactive` lays an unseen shape over each hex and corner, with its name in `data-name`.
    """
    layout = Layout.of(state)
    key, key_height = legend(state, since)
    height = layout.height + key_height
    return tag(
        "svg",
        tag("title", f"The board in turn {state.turn}"),
        tag("rect", width=WIDTH, height=height, fill=PAPER),
        *(_hex(state, layout, name, changed=name in changed) for name in layout.hexes),
        *_disks(state, layout, changed),
        placed(0, layout.height, key),
        *(_targets(state, layout) if interactive else ()),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {WIDTH} {height}",
        width=WIDTH,
        height=height,
        role="img",
        fill=INK,
        font_family=f"{FONT}, Calibri, Roboto, sans-serif",
        font_weight=600,
        text_anchor="middle",
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def _hex(state: State, layout: Layout, name: Hex, *, changed: bool) -> str:
    if tile := state.tiles.get(name):
        drawn = tile_face(state, tile, layout.half_side, changed=changed)
    else:
        drawn = empty_hex(name, layout.half_side)
    return placed(*layout.at(CENTRES[name]), drawn)


def _disks(state: State, layout: Layout, changed: Collection[str]) -> list[str]:
    drawn = []
    for corner, point in CORNER_POINTS.items():
        if element := state.elements.get(corner):
            behind = marks.burst() if corner in changed else ""
            drawn.append(placed(*layout.at(point), behind, marks.disk(element)))
        elif corner in changed:
            drawn.append(placed(*layout.at(point), marks.cross()))
    return drawn


def _targets(state: State, layout: Layout) -> list[str]:
    unseen = {"fill": "none", "pointer_events": "all"}
    corners = sorted({corner for name in layout.hexes for corner in CORNERS_OF[name]})
    return [
        placed(
            *layout.at(CENTRES[name]),
            hexagon(layout.half_side, HALF_HEIGHT, data_name=name, **unseen),
        )
        for name in layout.hexes
    ] + [
        placed(
            *layout.at(CORNER_POINTS[corner]),
            tag("circle", r=24, data_name=corner_name(corner, state.tiles), **unseen),
        )
        for corner in corners
    ]
