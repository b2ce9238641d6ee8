"""Moves played out on copies: to the end of their action, or with everybody's pawns after it."""

from collections.abc import Iterator
from functools import cached_property
from operator import attrgetter
from random import Random

from msgspec import Struct

from engine.bots.search.appraisal import Appraiser, Scores
from engine.bots.search.features import Tundra
from engine.bots.search.moments import Moment, moment_after
from engine.bots.search.tile_worth import STYLES, LinearAppraisal, Style, Valuer
from engine.bots.search.weights import FITTED, Weights
from engine.bots.valuing.estimates import EarthEstimate
from engine.bots.valuing.patches import patches
from engine.bots.valuing.sketches import SKETCHERS
from engine.choices import suggestions, variations
from engine.referee import pending
from engine.rules.chance import SampledChance
from engine.rules.decisions.registry import DECISIONS
from engine.rules.moves import Move, Pass, Place
from engine.rules.names import ROW_SPACES, DecisionKind, Row
from engine.rules.state import State
from engine.rules.table import Table

LEAST_WIDTH = 1
"""At this width, the first sketched move is played without comparing it with others."""

_SHORT_LIST = 6
_WIDTH_FOR_A_STYLE = 6
_WIDTH_TO_TAKE_A_CARD = 8
_TRIES_A_STEP = 12
_WORTH_KEEPING = (Row.WANDERLUST, Row.GLACIATION)
_WITH_PARTS = (DecisionKind.COMPETE, DecisionKind.FOLLOW, DecisionKind.MIGRATE)


class BudgetSpent(Exception):
    """The budget allows no further appraisal."""


class PlayedMove(Struct, frozen=True):
    """A move, the position at the end of its action, and what that is worth to the mover."""

    move: Move
    state: State
    worth: float


class Search:
    """The search for one decision. It also answers for rivals who are asked on the way."""

    def __init__(self, state: State, rng: Random, budget: int, weights: Weights = FITTED) -> None:
        self.appraiser = Appraiser(state, weights)
        self.weights, self.rng, self.left = weights, rng, budget
        self.chance = SampledChance(rng)
        self._valuers: dict[tuple[int, Style, Tundra], Valuer] = {}

    @cached_property
    def _linear(self) -> LinearAppraisal:
        return LinearAppraisal(self.appraiser)

    def spend(self) -> None:
        if not self.left:
            raise BudgetSpent
        self.left -= 1

    def worth(self, state: State, moment: Moment, index: int) -> float:
        self.spend()
        scores: Scores = self.appraiser.scores(state, moment)
        return self.appraiser.worth(state, scores, index)

    def lines(self, state: State, width: int) -> Iterator[PlayedMove]:
        """Tries the candidates, then variations of the best, for about `width` appraisals."""
        floor, moves = self.left - width, self.candidates(state, width)
        tried, best = set(moves), None
        while moves:
            leader = best
            for move in moves:
                yield (line := self.line(state, move, width // len(moves)))
                if best is None or line.worth > best.worth:
                    best = line
            if best is None or best is leader or self.left <= floor or not _has_parts(state):
                return
            nearby = [move for move in variations(state, best.move) if move not in tried]
            moves = self.rng.sample(nearby, min(len(nearby), _TRIES_A_STEP))
            tried.update(moves)

    def best(self, state: State, width: int) -> PlayedMove:
        return max(self.lines(state, width), key=attrgetter("worth"))

    def line(self, state: State, move: Move, width: int) -> PlayedMove:
        asked, end = pending(state), state.copy()
        self.answer(end, move)
        # Where every animal answers a card in turn, searching all their answers costs too much.
        if not (asked.card and end.asked and end.asked.decision is asked.decision):
            end = self.settled(end, width)
        index = self.appraiser.animals.index(asked.animal)
        return PlayedMove(move, end, self.worth(end, moment_after(state), index))

    def settled(self, state: State, width: int = LEAST_WIDTH, style: Style = STYLES[0]) -> State:
        """Everybody answers what the action still asks. This may change `state`."""
        while asked := state.asked:
            if asked.decision is DecisionKind.TAKE and width < _WIDTH_TO_TAKE_A_CARD:
                break  # The appraisal guesses at the card.
            if asked.decision in SKETCHERS and (width <= LEAST_WIDTH or not asked.card):
                self.answer(state, next(iter(self.sketched(state, style)), Pass()))
            else:
                state = self.best(state, width).state
        return state

    def played_out(self, state: State, moment: Moment, style: Style) -> State:
        """The position before Domination, once every pawn and ability has acted, unsearched."""
        table = Table(state.copy(), self.chance)
        for step in moment.steps:
            step(table)
            if table.state.asked:
                table.state = self.settled(table.state, LEAST_WIDTH, style)
        return table.state

    def candidates(self, state: State, width: int) -> list[Move]:
        """The moves worth trying, at least one. `pass` is among them where it is legal."""
        asked = pending(state)
        passes: list[Move] = [Pass()] if DECISIONS[asked.decision].may_pass(asked) else []
        if asked.decision in (DecisionKind.PLACE, DecisionKind.INITIATIVE):
            return _instincts(state) + passes
        if asked.decision in SKETCHERS:
            styles = STYLES[: 1 + width // _WIDTH_FOR_A_STYLE]
            if asked.decision is DecisionKind.DOMINATE:
                styles = styles[:1]
            most = max(1, min(width // len(styles), _SHORT_LIST))
            moves = [move for style in styles for move in self.sketched(state, style)[:most]]
        else:
            moves = [move for move in suggestions(state) if not isinstance(move, Pass)]
            if len(moves) > (most := max(_SHORT_LIST, 2 * width // 3)):
                moves = moves[:1] + self.rng.sample(moves[1:], most - 1)
        return [*dict.fromkeys(moves), *passes] or suggestions(state)

    def sketched(self, state: State, style: Style) -> list[Move]:
        asked, earth = pending(state), patches(state)
        if asked.decision is DecisionKind.COMPETE:  # Its victims go to no gene pool.
            style = style._replace(pool=0)
        tundra = Tundra.on(earth)
        taste = self.appraiser.animals.index(asked.animal), style, tundra
        if (valuer := self._valuers.get(taste)) is None:
            valuer = self._valuers[taste] = self._linear.valuer(*taste)
        return list(SKETCHERS[asked.decision](state, asked, EarthEstimate(valuer, earth)))

    def answer(self, state: State, move: Move) -> None:
        """Unlike real play this stops with the action, so that all lines end at one moment."""
        asked = pending(state)
        state.asked = None
        DECISIONS[asked.decision].answer(Table(state, self.chance), asked, move)


def _instincts(state: State) -> list[Move]:
    """A Domination space that is still to come, or else a good start for the next turn."""
    spaces = [*moment_after(state).dominations, *(ROW_SPACES[row][0] for row in _WORTH_KEEPING)]
    vacant: list[Move] = [Place(space) for space in spaces if space not in state.spaces]
    return vacant[:1] or suggestions(state)[:1]


def _has_parts(state: State) -> bool:
    asked = pending(state)
    simple = asked.decision is DecisionKind.PLACE or asked.decision in SKETCHERS
    return asked.decision in _WITH_PARTS or (asked.card is not None and not simple)
