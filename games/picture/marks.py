"""The marks that stand both on the board and in its legend, each drawn about the origin."""

from engine.names import Animal, Element

from .looks import ANIMALS, ELEMENTS
from .shapes import INK, WHITE, hexagon, pill, placed, tag, text

CHIP_WIDTH = 48
CHIP_HEIGHT = 27
DISK_RADIUS = 16
DISK_REACH = 25, 25

_DANGER = "#c4161c"
_NEW = "#b8005f"


def chip(animal: Animal, count: int, *, endangered: bool = False) -> str:
    """An animal's species on a tile. Endangered ones are hollow, with a broken edge."""
    look = ANIMALS[animal]
    ink = INK if endangered else look.ink
    wide = count > 9
    return (
        (hollow() if endangered else _plate(look.colour))
        + placed(-12 if wide else -9.5, 0, look.glyph(ink), scale=0.8 if wide else 0.92)
        + text(
            str(count), 10.5 if wide else 12.5, 7.5 if wide else 8.5, 22 if wide else 26, fill=ink
        )
    )


def badge(animal: Animal) -> str:
    look = ANIMALS[animal]
    return pill(40, 40, 9, fill=look.colour, stroke=INK) + placed(
        0, 0, look.glyph(look.ink), scale=1.3
    )


def _plate(colour: str) -> str:
    return pill(CHIP_WIDTH, CHIP_HEIGHT, 7, fill=colour, stroke=INK)


def hollow() -> str:
    return pill(
        CHIP_WIDTH - 1,
        CHIP_HEIGHT - 1,
        7,
        fill=WHITE,
        stroke=_DANGER,
        stroke_width=2.6,
        stroke_dasharray="5 3.5",
        stroke_linecap="butt",
    )


def crown() -> str:
    outline = "M-9 6L-11-6L-5-1L0-8L5-1L11-6L9 6Z"
    return tag("path", d=outline, fill="#ffc400", stroke=INK, stroke_width=1.8)


def sleep() -> str:
    return tag("circle", r=8, fill=INK, stroke=WHITE) + tag(
        "path", d="M-3-3.5H3L-3 3.5H3", fill="none", stroke=WHITE, stroke_width=1.8
    )


def disk(element: Element) -> str:
    look = ELEMENTS[element]
    face = tag("circle", r=DISK_RADIUS, fill=look.colour, stroke=INK, stroke_width=1.5)
    return face + look.glyph(look.ink)


def burst() -> str:
    """What lies behind a new disk."""
    square = {"width": 33, "height": 33, "radius": 0}
    return "".join(
        tag("g", pill(**square, fill=_NEW), transform=f"rotate({turn})") for turn in (0, 30, 60)
    )


def cross() -> str:
    """Where a disk has gone."""
    return tag("circle", r=11, fill=WHITE) + tag(
        "path", d="M-6-6L6 6M6-6L-6 6", stroke=_NEW, stroke_width=4
    )


def name_plate(name: str, *, changed: bool) -> str:
    if not changed:
        return text(name, 0, 8, 25)
    return pill(36, 24, 6, fill=_NEW) + text(name, 0, 7.5, 23, fill=WHITE)


def frame(half_side: int, half_height: int) -> str:
    """The edge of a tile that has changed."""
    return hexagon(half_side, half_height, fill="none", stroke=_NEW, stroke_width=6)


def vacancy(half_side: int, half_height: int) -> str:
    return hexagon(
        half_side,
        half_height,
        fill="none",
        stroke="#9a9fa2",
        stroke_width=2,
        stroke_dasharray="5 7",
    )
