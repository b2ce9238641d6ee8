"""Under the board: each animal's mark, score and elements, and a key to every other mark."""

from engine.board import CENTRES, CORNER_POINTS, DIRECTIONS, corner_of
from engine.matching import held
from engine.names import Animal, Element
from engine.state import State

from . import marks
from .layout import WIDTH
from .shapes import FAINT, INK, WHITE, hexagon, placed, tag, text
from .tiles import vacancy

_ANIMAL_ROW = 84
_KEY_ROW = 40
_ELEMENTS_HEIGHT = 62
_KEY_HEIGHT = 176


def legend(state: State, since: Animal | None) -> tuple[str, int]:
    """The legend, and its height."""
    animals = state.in_play()
    cards = [
        placed(20 + index % 3 * 252, 14 + index // 3 * _ANIMAL_ROW, _animal(state, animal))
        for index, animal in enumerate(animals)
    ]
    top = (len(animals) + 2) // 3 * _ANIMAL_ROW + 18
    parts = (
        _rule(0),
        *cards,
        _rule(top),
        placed(0, top + 34, _elements()),
        placed(0, top + _ELEMENTS_HEIGHT + 22, _key(since)),
        placed(668, top + _ELEMENTS_HEIGHT + 62, _corners()),
    )
    return "".join(parts), top + _ELEMENTS_HEIGHT + _KEY_HEIGHT


def _rule(y: int) -> str:
    return tag("path", d=f"M20 {y}H{WIDTH - 20}", stroke="#cfcdc6", stroke_width=2)


def _label(words: str, x: float, y: float, size: float = 23) -> str:
    return text(words, x, y, size, text_anchor="start")


def _animal(state: State, animal: Animal) -> str:
    disks = [
        placed(14 + 30 * index, 59, marks.disk(element), scale=0.86)
        for index, element in enumerate(held(state, animal))
    ]
    name = _label(f"{animal} {state.animals[animal].vp}", 48, 29, 26)
    return placed(20, 20, marks.badge(animal)) + name + "".join(disks)


def _elements() -> str:
    return "".join(
        placed(37 + 126 * index, 0, marks.disk(element), _label(element, 23, 7))
        for index, element in enumerate(Element)
    )


def _key(since: Animal | None) -> str:
    changed = f"changed since the {since} last moved" if since else "changed"
    entries = (
        (0, 0, placed(0, 0, marks.crown(), scale=1.3), "dominant"),
        (1, 0, placed(-4, 0, marks.hollow(), scale=0.8), "endangered"),
        (2, 0, placed(0, 0, marks.sleep(), scale=1.3), "hibernating"),
        (0, 1, vacancy(9, 15), "room for a tile"),
        (0, 2, marks.name_plate("D3", changed=True), changed),
        (0, 3, marks.burst() + tag("circle", r=15, fill=WHITE), "new disk"),
        (1, 3, marks.cross(), "disk gone"),
    )
    return "".join(
        placed(38 + 180 * column, _KEY_ROW * row, mark, _label(words, 26, 7))
        for column, row, mark, words in entries
    )


def _corners() -> str:
    """A hex with its corners named, and an example."""
    parts = [hexagon(25, 43, fill=WHITE, stroke=FAINT, stroke_width=2), text("D3", 0, 8, 25)]
    for direction in DIRECTIONS:
        x, y = CORNER_POINTS[corner_of("D3", direction)]
        x, y = x - CENTRES["D3"][0], y - CENTRES["D3"][1]
        parts.append(tag("circle", cx=25 * x, cy=43 * y, r=5, fill=INK))
        parts.append(text(direction, (44 if y else 34) * x, 49 * y + 6, 23))
    return "".join([*parts, text("a corner: D3ne", 0, 90, 23)])
