"""One step of a game, with the ways on from it."""

from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from engine.board import HEXES
from engine.names import Animal
from games.history.moves import moves_made
from games.history.steps import step_of, tell_step

from .chart import Chart
from .history import History


class Score(NamedTuple):
    animal: Animal
    name: str
    points: int
    change: int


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
        return mark_safe(self.told.scene.svg(interactive=True))

    @property
    def changed_tiles(self) -> list[str]:
        return sorted(self.told.scene.changed.intersection(HEXES))

    @property
    def scores(self) -> list[Score]:
        """Those of the board that is shown, also if its step was undone later."""
        names, before = self._history.names, self.told.scores_before
        state = self.told.scene.state
        now = {animal: state.animals[animal].vp for animal in state.in_play()}
        return [Score(one, names[one], now[one], now[one] - before.get(one, 0)) for one in now]
