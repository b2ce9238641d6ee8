"""Where things go. The board is cropped to the hexes in use and stretched to fill the width."""

from dataclasses import dataclass
from typing import Self

from engine.board import CENTRES, NEIGHBOURS, Hex
from engine.state import State

from .sheet import WIDTH

# A wide earth gets hexes taller than regular ones: a phone has height to spare, and no width.
HALF_HEIGHT = 92
_MARGIN = 26


@dataclass(frozen=True)
class Layout:
    hexes: tuple[Hex, ...]
    """Earth, and the empty hexes that can take a tile."""
    half_side: int
    origin: tuple[int, int]
    height: int

    @classmethod
    def of(cls, state: State) -> Self:
        hexes = set(state.tiles)
        if any(stack.face or stack.hidden for stack in state.stacks):
            hexes.update(*(NEIGHBOURS[name] for name in state.tiles))
        xs, ys = zip(*(CENTRES[name] for name in hexes), strict=True)
        left, right, top, bottom = min(xs) - 2, max(xs) + 2, min(ys) - 1, max(ys) + 1
        half_side = (WIDTH - 2 * _MARGIN) // (right - left)
        origin = (WIDTH - (left + right) * half_side) // 2, _MARGIN - top * HALF_HEIGHT
        height = (bottom - top) * HALF_HEIGHT + 2 * _MARGIN
        return cls(tuple(sorted(hexes)), half_side, origin, height)

    @property
    def hex_reach(self) -> tuple[int, int]:
        return 2 * self.half_side + 4, HALF_HEIGHT + 4

    def at(self, point: tuple[int, int]) -> tuple[int, int]:
        """A point of the engine's grid, in the picture."""
        return self.origin[0] + point[0] * self.half_side, self.origin[1] + point[1] * HALF_HEIGHT

    def centre(self, name: Hex) -> tuple[int, int]:
        return self.at(CENTRES[name])
