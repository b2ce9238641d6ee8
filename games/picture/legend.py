"""Under the board: each animal's mark, score and elements, and a key to every other mark."""

from collections.abc import Iterator
from functools import cache

from engine.board import CENTRES, CORNER_POINTS, DIRECTIONS, corner_of
from engine.matching import held
from engine.names import Animal, Element, Terrain
from engine.state import State

from . import marks
from .shapes import FAINT, INK, WHITE, hexagon, placed, tag, text
from .sheet import WIDTH, Piece
from .tiles import points

_HEADING = 42
_ANIMAL_ROW = 86
KEY_HEIGHT = 244
_KEY_ROW = 42
_RULE = tag("path", d=f"M{20 - WIDTH // 2} 0h{WIDTH - 40}", stroke="#cfcdc6", stroke_width=2)


def legend_height(state: State) -> int:
    return _HEADING + (len(state.animals) + 2) // 3 * _ANIMAL_ROW + KEY_HEIGHT


def legend(state: State, top: int, since: Animal | None) -> Iterator[Piece]:
    middle, key_top = WIDTH // 2, top + legend_height(state) - KEY_HEIGHT
    yield from (Piece(middle, y, _RULE, (middle, 2)) for y in (top, key_top))
    heading = text(f"Turn {state.turn}: scores and elements", 0, 7, 23, fill=FAINT)
    yield Piece(middle, top + 21, heading, (170, 14))
    for index, animal in enumerate(state.in_play()):
        row, column = divmod(index, 3)
        yield from _animal(state, animal, 20 + column * 252, top + _HEADING + row * _ANIMAL_ROW)
    half = KEY_HEIGHT // 2
    yield Piece(middle, key_top + half, placed(-middle, -half, key(since)), (middle, half))


def _label(words: str, x: float, y: float, size: float = 23) -> str:
    return text(words, x, y, size, text_anchor="start")


def _animal(state: State, animal: Animal, x: int, y: int) -> Iterator[Piece]:
    yield Piece(x + 20, y + 20, marks.badge(animal), (22, 22))
    score = _label(f"{animal} {state.animals[animal].vp}", -98, 9, 26)
    yield Piece(x + 146, y + 20, score, (104, 18))
    for index, element in enumerate(held(state, animal)):
        yield Piece(x + 16 + 34 * index, y + 61, marks.disk(element), marks.DISK_REACH)


@cache
def key(since: Animal | None) -> str:
    changed = f"changed since the {since} last moved" if since else "changed"
    entries = (
        *((126 * index, 0, marks.disk(element), element) for index, element in enumerate(Element)),
        (0, 1, placed(0, 0, marks.crown(), scale=1.3), "dominant"),
        (190, 1, placed(-3, 0, marks.hollow(), scale=0.8), "endangered"),
        (380, 1, placed(0, 0, marks.sleep(), scale=1.3), "hibernating"),
        (0, 2, text(points(Terrain.DESERT), 0, 7, 23), "points for 1st and 2nd place"),
        (380, 2, marks.vacancy(9, 15), "room for a tile"),
        (0, 3, marks.name_plate("D3", changed=True), changed),
        (0, 4, placed(0, 0, marks.burst(), tag("circle", r=15, fill=WHITE), scale=0.8), "new disk"),
        (190, 4, marks.cross(), "disk gone"),
    )
    drawn = (
        placed(37 + x, 30 + _KEY_ROW * row + (8 if row else 0), mark, _label(words, 24, 7))
        for x, row, mark, words in entries
    )
    return "".join(drawn) + placed(680, 128, _corners())


def _corners() -> str:
    """A hex with its corners named, and an example."""
    parts = [hexagon(25, 43, fill=WHITE, stroke=FAINT, stroke_width=2), text("D3", 0, 8, 25)]
    for direction in DIRECTIONS:
        x, y = CORNER_POINTS[corner_of("D3", direction)]
        x, y = x - CENTRES["D3"][0], y - CENTRES["D3"][1]
        parts.append(tag("circle", cx=25 * x, cy=43 * y, r=5, fill=INK))
        parts.append(text(direction, (47 if y else 34) * x, 47 * y + 6, 23))
    return "".join([*parts, text("a corner: D3ne", 0, 85, 23)])
