"""What a submission would do. A preview never holds the seed, so it stops short of any draw."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.errors import MoveError
from engine.events import Event
from engine.preview import preview
from engine.state import State
from games.errors import MoveRefused
from games.log.situation import Situation

from .moving import check_length, require_turn


@dataclass(frozen=True)
class Foreseen:
    events: list[Event]
    state: State
    stopped_at_draw: bool
    unplayed: list[str]


def foresee(situation: Situation, seat: int, decision: int, moves: Sequence[str]) -> Foreseen:
    require_turn(situation, seat, decision)
    check_length(moves)
    state, stopped, left = situation.state, False, list(moves)
    events: list[Event] = []
    mine = situation.seats[seat].animals
    while left and not stopped and state.asked and state.asked.animal in mine:
        move = left.pop(0)
        try:
            step = preview(state, move)
        except MoveError as error:
            raise MoveRefused(move, error) from error
        events += step.events
        state, stopped = step.state, step.stopped_at_draw
    return Foreseen(events, state, stopped, left)
