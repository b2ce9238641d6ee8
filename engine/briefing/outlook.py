"""Trying moves out. The rules play each on a copy, without the steps of the turn that follow it."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import TypeVar

from msgspec import Struct

from engine.briefing.tile_outcomes import TileOutcome, TileOutcomes
from engine.referee import pending
from engine.rules.board import Hex
from engine.rules.chance import FirstChance
from engine.rules.changes import changed_tiles
from engine.rules.decisions.registry import DECISIONS
from engine.rules.events import Event
from engine.rules.moves import Fecundity, Follow, Migrate, Move, Pass, Spawn, Speciate
from engine.rules.names import Animal
from engine.rules.state import State
from engine.rules.table import Table

Step = Callable[[Table], None]
Each = TypeVar("Each")

# In points, like the weights of a tile's outcome.
_PAWN = 5.0
_DISK = 1.0
_STARVING = 0.1

_SETTLING = (Fecundity, Follow, Migrate, Spawn, Speciate)


class Outcome(Struct, frozen=True):
    """`shifts` has the outcome before and after, for each tile where it may have changed."""

    you: Animal
    before: State
    after: State
    events: list[Event]
    shifts: dict[Hex, tuple[TileOutcome, TileOutcome]]


class Outlook:
    """The pending decision, seen by the animal that is asked.

    Unless it is `ranked`, no worth may show: not in words, in an order, or in what is left out.
    """

    def __init__(self, state: State, *, ranked: bool = True) -> None:
        self.state, self.ranked = state, ranked
        self.asked = pending(state)
        self.you = self.asked.animal
        self.own = state.animals[self.you]
        self.decision = DECISIONS[self.asked.decision]
        self._outcomes = TileOutcomes()
        self._outcome_now = cache(partial(self._outcomes.of, state))
        self._weights = _weights(state, self.you)

    def choices(self) -> Iterable[Move]:
        return self.decision.choices(self.state, self.asked)

    def suggestions(self) -> list[Move]:
        return list(dict.fromkeys(self.decision.suggestions(self.state, self.asked)))

    def in_order(self, items: Iterable[Each], worth: Callable[[Each], float]) -> list[Each]:
        """Best first, or else as the rules list them."""
        return sorted(items, key=worth, reverse=True) if self.ranked else list(items)

    def after(self, move: Move, then: Step | None = None) -> Outcome:
        """What a canonical move does, and `then` an automatic step, if that is its point."""

        def play(table: Table) -> None:
            if isinstance(move, Pass):
                self.decision.decline(table, self.asked)
            else:
                self.decision.play(table, self.asked, move)
            if then:
                then(table)

        return self.after_step(play)

    def next_animal(self, table: Table) -> None:
        """The step that asks the next animal, where several answer in turn."""
        self.decision.carry_on(table, self.asked)

    def after_step(self, step: Step) -> Outcome:
        table = Table(self.state.copy(), FirstChance())
        table.state.asked = None
        step(table)
        before, after = self.state, table.state
        shifts = {
            place: (self._outcome_now(place), self._outcomes.of(after, place))
            for place in sorted(changed_tiles(before, after))
        }
        return Outcome(self.you, before, after, table.events, shifts)

    def worth(self, move: Move, then: Step | None = None) -> float:
        return self.worth_of(move, self.after(move, then))

    def worth_of(self, move: Move, outcome: Outcome) -> float:
        """Sending species where they starve is never advised, whatever ranks they would win."""
        gain = self.gain(outcome)
        if isinstance(move, _SETTLING) and _only_endangers(outcome):
            return min(gain, 0) - _STARVING
        return gain

    def gain(self, outcome: Outcome) -> float:
        """Roughly how much better off the reader is, beside the other players."""
        gain, weights = 0.0, self._weights
        for old, new in outcome.shifts.values():
            for animal, worth in new.worth.items():
                gain += weights[animal] * worth
            for animal, worth in old.worth.items():
                gain -= weights[animal] * worth
        pawn = 0 if self.state.last_turn else _PAWN
        for animal, now in outcome.after.animals.items():
            was = self.state.animals[animal]
            if now != was:
                supplies = pawn * (now.pawns - was.pawns) + _DISK * (
                    len(now.added) - len(was.added)
                )
                gain += weights[animal] * (now.vp - was.vp + supplies)
        # Rounded, so that equal choices keep their order whatever the order of the sum.
        return round(gain, 6)

    def weight(self, animal: Animal) -> float:
        """What a point for an animal is worth to the reader."""
        return self._weights[animal]


def _only_endangers(outcome: Outcome) -> bool:
    """More of the reader's species are dying, and no more are safe."""
    you, shifts = outcome.you, outcome.shifts.values()
    dying = sum(new.dying.get(you, 0) - old.dying.get(you, 0) for old, new in shifts)
    added = outcome.before.animals[you].gene_pool - outcome.after.animals[you].gene_pool
    return dying > 0 and dying >= added


def _weights(state: State, you: Animal) -> dict[Animal, float]:
    friends = next((seat for seat in state.seats if you in seat), (you,))
    rivals = len(state.animals) - len(friends)
    return {animal: 1.0 if animal in friends else -1 / rivals for animal in state.animals}
