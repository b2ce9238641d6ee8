"""The action display as a table: a row for each action, with its box and its spaces."""

from dataclasses import dataclass

from django.utils.safestring import SafeString, mark_safe

from engine.actions.wanderlust import face_up
from engine.names import ROW_SPACES, Animal, Box, Element, Row, Space, Terrain
from engine.state import State
from games.picture.parts import icon_svg

_BOX_OF = {Row(box): box for box in Box}


def icon(name: Animal | Element) -> SafeString:
    return mark_safe(icon_svg(name))


@dataclass(frozen=True)
class ShownSpace:
    name: Space
    label: str
    pawn: SafeString | None


@dataclass(frozen=True)
class ShownRow:
    name: Row
    disks: list[SafeString]
    tiles: list[Terrain]
    spaces: list[ShownSpace]


def rows_of(state: State) -> list[ShownRow]:
    return [
        ShownRow(
            row,
            [icon(disk) for disk in state.boxes[_BOX_OF[row]]] if row in _BOX_OF else [],
            list(face_up(state).values()) if row is Row.WANDERLUST else [],
            [_shown(state, row, space) for space in spaces],
        )
        for row, spaces in ROW_SPACES.items()
    ]


def _shown(state: State, row: Row, space: Space) -> ShownSpace:
    label, pawn = space.removeprefix(row).strip(), state.spaces.get(space)
    shown = icon(Element(label)) if row is Row.SPECIATION else label
    return ShownSpace(space, shown, icon(pawn) if pawn else None)
