"""Playing moves out on copies of the position, to a budget that is counted in positions."""

from random import Random

from msgspec import Struct

from engine.bots.valuing.appraisal import Appraisal, appraise
from engine.bots.valuing.erosion import erode
from engine.bots.valuing.estimates import EarthEstimate, TileValuer
from engine.bots.valuing.horizon import Horizon
from engine.bots.valuing.patches import patches
from engine.bots.valuing.sketches import SKETCHERS
from engine.choices import suggestions, variations
from engine.referee import pending
from engine.rules.chance import SampledChance
from engine.rules.decisions.registry import DECISIONS
from engine.rules.moves import Move, Pass, Place
from engine.rules.names import ROW_SPACES, Animal, DecisionKind, Row
from engine.rules.state import State
from engine.rules.table import Table

# What a tundra tile and a dominant tile are taken to bring. The first is the usual guess.
_WEIGHTS = ((2.5, 3.0), (7.0, 3.0), (0.5, 6.0), (0.5, 1.0))
_SAMPLES_OF_A_DRAW = 4
_TRIES_A_STEP = 12
_WORTH_KEEPING = (Row.DOMINATION, Row.WANDERLUST, Row.GLACIATION)


class AppraisedMove(Struct, frozen=True):
    """A move, and the position at the end of the action that it belongs to."""

    move: Move
    state: State
    appraisal: Appraisal

    @property
    def worth(self) -> float:
        return sum(self.appraisal.values())


class Lookahead:
    def __init__(self, state: State, rng: Random, budget: int) -> None:
        asked = pending(state)
        self.animal = asked.animal
        self._ability_to_come = asked.decision is not DecisionKind.PROTECT or bool(asked.space)
        self.horizon = Horizon(state)
        self.left = budget
        self._rng = rng
        self._chance = SampledChance(rng)
        self._stakes = self.horizon.stakes(self.animal)
        self._valuers: dict[tuple[Animal, int], TileValuer] = {}

    def appraise(self, state: State, after: Row | None) -> Appraisal:
        """Values a position, at a cost of 1 to the budget. `after` is the action just ended."""
        self.left -= 1
        eroded = erode(state, after, self._chance, ability=self._ability_to_come)
        return appraise(eroded, self.horizon, self.animal, self._stakes)

    def best(self, state: State, width: int, after: Row | None = None) -> AppraisedMove | None:
        """The best line found in about `width` positions; None if the budget was already spent."""
        floor = max(0, self.left - width)
        lines: dict[Move, AppraisedMove] = {}

        def leader(moves: list[Move]) -> AppraisedMove | None:
            untried = [move for move in dict.fromkeys(moves) if move not in lines]
            for done, move in enumerate(untried):
                if self.left > floor:
                    share = (self.left - floor) // (len(untried) - done)
                    lines[move] = self.line(state, move, share, after)
            return max(lines.values(), key=lambda line: line.worth, default=None)

        best, last = leader(self.candidates(state, width)), None
        while best and best is not last and self.left > floor and _has_parts(state):
            nearby = variations(state, best.move)
            last, best = best, leader(self._rng.sample(nearby, min(len(nearby), _TRIES_A_STEP)))
        return best

    def line(self, state: State, move: Move, width: int, after: Row | None) -> AppraisedMove:
        """Plays the move to the end of its action. A random draw is averaged over a few samples."""
        end = self.played(state, move)
        own_card = end.asked and end.asked.taker is end.asked.animal is self.animal
        if own_card and (deeper := self.best(end, max(1, width), after)):
            return AppraisedMove(move, deeper.state, deeper.appraisal)
        self.finish(end)
        samples = [self.appraise(end, after)]
        while end.draws > state.draws and len(samples) < min(width, _SAMPLES_OF_A_DRAW):
            samples.append(self.appraise(self.finish(self.played(state, move)), after))
        if len(samples) == 1:
            return AppraisedMove(move, end, samples[0])
        mean = {key: sum(one[key] for one in samples) / len(samples) for key in samples[0]}
        return AppraisedMove(move, end, mean)

    def played(self, state: State, move: Move) -> State:
        twin = state.copy()
        self._answer(twin, move)
        return twin

    def finish(self, state: State) -> State:
        """Answers the action's other questions with the first candidate, up to taking a card."""
        while state.asked and state.asked.decision is not DecisionKind.TAKE:
            self._answer(state, self.candidates(state, 1)[0])
        return state

    def candidates(self, state: State, width: int) -> list[Move]:
        """The moves worth trying, at least one. A legal `pass` is among the first three."""
        asked = pending(state)
        passes: list[Move] = [Pass()] if DECISIONS[asked.decision].may_pass(asked) else []
        if asked.decision is DecisionKind.PLACE:
            return self._instincts(state)
        if sketch := SKETCHERS.get(asked.decision):
            weightings = range(min(len(_WEIGHTS), 1 + width // 8))
            earth = self.horizon.earth if state is self.horizon.origin else patches(state)
            found = [
                sketch(state, asked, EarthEstimate(self._valuer(asked.animal, n), earth))
                for n in weightings
            ]
            moves = [move for each in found for move in each[: max(1, min(width, 6))]]
        else:
            moves = [move for move in suggestions(state) if not isinstance(move, Pass)]
            if len(moves) > (most := max(6, 2 * width // 3)):
                moves = self._rng.sample(moves, most)
        return [*moves[:2], *passes, *moves[2:]] or suggestions(state)

    def _instincts(self, state: State) -> list[Move]:
        """A Domination space that is still to come, or else a good start for the next turn."""
        spaces = [space for space in ROW_SPACES[Row.DOMINATION] if space in self.horizon.later]
        spaces += [ROW_SPACES[row][0] for row in _WORTH_KEEPING]
        vacant: list[Move] = [Place(space) for space in spaces if space not in state.spaces]
        return vacant[:2] or suggestions(state)[:1]

    def _valuer(self, animal: Animal, number: int) -> TileValuer:
        if (animal, number) not in self._valuers:
            self._valuers[animal, number] = TileValuer(self.horizon, animal, *_WEIGHTS[number])
        return self._valuers[animal, number]

    def _answer(self, state: State, move: Move) -> None:
        """Unlike real play this stops with the action, so that all lines end at one moment."""
        asked, table = pending(state), Table(state, self._chance)
        state.asked = None
        DECISIONS[asked.decision].answer(table, asked, move)


def _has_parts(state: State) -> bool:
    """Whether changing a part of the best move so far may find a better one."""
    asked = pending(state)
    if asked.decision in (DecisionKind.COMPETE, DecisionKind.FOLLOW, DecisionKind.MIGRATE):
        return True
    simple = asked.decision is DecisionKind.PLACE or asked.decision in SKETCHERS
    return asked.card is not None and not simple
