"""What an audit knows after each act: an event that somebody caused, with all that follows."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Self

from msgspec import structs

from engine import game as engine
from engine.chance import Chance, SeededChance
from engine.events import Asked, Event, GameEnded, Moved
from engine.state import State
from games.log.format import Entry, Fact
from games.log.lifecycle import SeatMoved
from games.log.situation import Situation

from .chain import Chain
from .chance import LoggedChance
from .report import Fault, require


@dataclass(frozen=True)
class Submission:
    first: SeatMoved
    before: State


@dataclass
class Auditor:
    chain: Chain
    live_seed: str | None = None
    seed: bytes | None = None
    logged: LoggedChance | None = None
    situation: Situation = field(default_factory=Situation)
    entries: list[Entry] = field(default_factory=list)
    rules: int = 1
    """The newest version met so far."""
    open_submission: Submission | None = None
    """The one that the next move may carry on."""
    undoable: Submission | None = None

    @property
    def chance(self) -> Chance:
        if self.seed:
            return SeededChance(self.seed)
        self.logged = self.logged or LoggedChance(self.chain.events)
        return self.logged

    def copy(self) -> Self:
        """An audit that goes on from here without disturbing this one."""
        now = self.situation
        seats = [structs.replace(seat, animals=list(seat.animals)) for seat in now.seats]
        situation = structs.replace(now, seats=seats, state=now.state.copy())
        entries = list(self.entries)
        return replace(
            self, chain=copy(self.chain), situation=situation, entries=entries, logged=None
        )

    def accept(self, fact: Fact, *, opens_act: bool = False, why: str = "") -> None:
        entry = self.chain.accept(fact, opens_act=opens_act, why=why)
        self.situation.apply(entry)
        self.entries.append(entry)

    def accept_decided(self, events: Iterable[Event], *, opens_act: bool = False) -> None:
        """Events that the engine has already applied to the state."""
        for index, event in enumerate(events):
            entry = self.chain.accept(
                event, opens_act=opens_act and not index, why=self._source_of(event)
            )
            self.situation.reach(entry)
            self.entries.append(entry)

    def fold_to_rest(self) -> None:
        """Take the log's word for what older rules decided."""
        while True:
            fact = self.chain.peek("a question or the end of the game")
            if not isinstance(fact, Event) or isinstance(fact, Moved):
                raise Fault(f"Expected a question or the end of the game before {fact.kind}.")
            # Applied first, so that an event which does not fit is the one that is blamed.
            fact.apply(self.situation.state)
            self.accept_decided([fact])
            if isinstance(fact, Asked | GameEnded):
                return

    def can_decide(self, rules: int) -> bool:
        """Versions only rise, so that no move can hide under an older one."""
        require(
            1 <= rules <= engine.RULES_VERSION,
            f"Expected a version of the rules from 1 to {engine.RULES_VERSION}, found {rules}. "
            "If the host runs a newer Glacier Post, verify with that one.",
        )
        require(rules >= self.rules, f"Expected rules {self.rules} or later, found {rules}.")
        self.rules = rules
        return rules == engine.RULES_VERSION

    def _source_of(self, event: Event) -> str:
        draw = getattr(event, "draw", None)
        if draw is None:
            return ""
        if self.logged and (possible := self.logged.impossible.get(draw)):
            return f" (draw {draw} could only be one of: {', '.join(possible)})"
        return f" (draw {draw} from the seed)" if self.seed else ""
