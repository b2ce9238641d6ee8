"""Where things go. The board is cropped to the hexes in use and stretched to the picture's width."""

from dataclasses import dataclass
from typing import Self

from engine.board import CENTRES, NEIGHBOURS, Hex
from engine.state import State

WIDTH = 780
# A wide earth gets hexes taller than regular ones: a phone has height to spare, and no width.
HALF_HEIGHT = 86
_MARGIN = 22


@dataclass(frozen=True)
class Layout:
    hexes: tuple[Hex, ...]
    """Earth, and the empty hexes that can take a tile."""
    half_side: float
    left: int
    top: int
    height: int

    @classmethod
    def of(cls, state: State) -> Self:
        hexes = set(state.tiles)
        if any(stack.face or stack.hidden for stack in state.stacks):
            hexes.update(*(NEIGHBOURS[name] for name in state.tiles))
        xs, ys = zip(*(CENTRES[name] for name in hexes), strict=True)
        left, top = min(xs) - 2, min(ys) - 1
        half_side = (WIDTH - 2 * _MARGIN) / (max(xs) + 2 - left)
        height = (max(ys) + 1 - top) * HALF_HEIGHT + 2 * _MARGIN
        return cls(tuple(sorted(hexes)), half_side, left, top, height)

    def at(self, point: tuple[int, int]) -> tuple[float, float]:
        """A point of the engine's grid, in the picture."""
        x, y = point
        return _MARGIN + (x - self.left) * self.half_side, _MARGIN + (y - self.top) * HALF_HEIGHT
