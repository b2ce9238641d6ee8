"""One step of a game, with the ways on from it."""

from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from engine.board import HEXES
from engine.matching import held
from engine.names import ROW_SPACES, Animal, Row
from games.history.moves import moves_made
from games.history.steps import step_of, tell_step
from games.picture.parts import earth_svg, icon_svg, key_svg

from .chart import Chart
from .history import History


class Score(NamedTuple):
    animal: Animal
    name: str
    points: int
    change: int
    disks: SafeString
    won: bool


class Pawn(NamedTuple):
    animal: Animal
    new: bool


class Position:
    """The step that the event `seq` is part of."""

    def __init__(self, history: History, seq: int) -> None:
        course = history.course
        index = step_of(course, seq)
        self._history = history
        self.step, self.number, self.count = course[index], index + 1, len(course)
        self.first, self.last = course[0], course[-1]
        self.previous = course[max(index - 1, 0)]
        self.next = course[min(index + 1, len(course) - 1)]
        self.told = tell_step(history.entries, course, index)
        self.chart = Chart(course, index)
        made = moves_made(history.entries, history.seat_names)
        self.move = next((move for move in made if move.seq in self.told.seqs), None)

    @property
    def board(self) -> SafeString:
        """The drawing holds no text that a player wrote."""
        return mark_safe(earth_svg(self.told.scene, interactive=True))

    @property
    def key(self) -> SafeString:
        return mark_safe(key_svg(self.told.scene))

    @property
    def changed_tiles(self) -> list[str]:
        return sorted(self.told.scene.changed.intersection(HEXES))

    @property
    def scores(self) -> list[Score]:
        """Those of the board that is shown, also if its step was undone later."""
        return [self._score(animal) for animal in self.told.scene.state.in_play()]

    @property
    def pawns(self) -> dict[Row, list[Pawn]]:
        now, before = self.told.scene.state.spaces, self.told.before.spaces
        return {
            row: [Pawn(now[at], now[at] != before.get(at)) for at in spaces if at in now]
            for row, spaces in ROW_SPACES.items()
        }

    def _score(self, animal: Animal) -> Score:
        state, before = self.told.scene.state, self.told.before.animals.get(animal)
        points = state.animals[animal].vp
        return Score(
            animal=animal,
            name=self._history.names[animal],
            points=points,
            change=points - before.vp if before else 0,
            disks=mark_safe("".join(map(icon_svg, held(state, animal)))),
            won=animal in (state.winner or ()),
        )
