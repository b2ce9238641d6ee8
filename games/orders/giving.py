"""Giving and withdrawing orders at a sitting. They fire, if they can, when it ends."""

from collections.abc import Collection, Sequence
from functools import cached_property

from engine.errors import IllegalMove
from engine.events import Asked
from engine.moves import Move
from engine.names import DecisionKind
from engine.orders import NotQueued, Order, Policy, Wish, has_lapsed, orders_from
from engine.state import State
from games.accounts.models import Player
from games.errors import MoveRefused, NoSuchOrder, WrongMoment
from games.log import store
from games.log.lifecycle import SeatMoved
from games.log.situation import Situation, at_rest, fold
from games.play.sitting import Sitting

from .book import OrderBook
from .given import Given
from .news import purpose, quoted


class Giver:
    """A player at a sitting. Make it before any of their moves is played there."""

    def __init__(self, sitting: Sitting, player: Player) -> None:
        self.seat = sitting.seat_of(player)
        self._sitting = sitting
        self._first_asked = sitting.situation.asked
        self._given = Given(self.seat)

    @property
    def state(self) -> State:
        return self._sitting.situation.state

    def queue(self, lines: Sequence[Wish | Move], seen: int) -> list[Order | NotQueued]:
        """`seen` is the seq of the position that they were written for.

        After moves of the same sitting, a line that cannot be queued is handed back: to refuse
        the whole would let its writer try out a draw.
        """
        self._require_a_say()
        now = self._sitting.situation
        played = [entry.data for entry in self._sitting.new if isinstance(entry.data, SeatMoved)]
        then = now if played else self._position(seen)
        animals, queued = now.seats[self.seat.number].animals, self._book.queued(self.seat)
        answered = self._questions()[: len(played)]
        submission = played[0].submission if played else None
        results = orders_from(lines, then.state, animals, answered, queued, then.seq)
        return [self._settle(result, submission) for result in results]

    def set_policy(self, kind: DecisionKind, policy: Policy) -> bool:
        """Whether that is a change."""
        self._require_a_say()
        changed = self._book.standing(self.seat).get(kind, Policy.ASK) is not policy
        self._book.set_policy(self.seat, kind, policy)
        self._given.policies[kind] = policy
        self._sitting.given = self._given
        return changed

    def unqueue(self, numbers: Collection[int] | None = None) -> list[Order]:
        """The orders of these numbers, or all. Returns those that it removed."""
        queued = self._book.queued(self.seat)
        there = [order.number for order in queued]
        if missing := [number for number in numbers or () if number not in there]:
            raise NoSuchOrder(missing[0], there)
        gone = [order for order in queued if numbers is None or order.number in numbers]
        self._book.keep_only(self.seat, (order for order in queued if order not in gone))
        self._sitting.given = self._given
        return gone

    def _settle(self, result: Order | NotQueued, submission: int | None) -> Order | NotQueued:
        if isinstance(result, NotQueued):
            if submission or result.left_over:
                return result
            raise MoveRefused(f"queue {result.text}", IllegalMove(result.why))
        if has_lapsed(result, self.state):
            if submission:
                return NotQueued(result.text, f"It will not be asked of {purpose(result)}.", True)
            raise WrongMoment(
                f"It is too late for {quoted(result, self.state)}: it was meant for "
                f"{purpose(result)}, which is over. An order is read against the board that its "
                "writer saw."
            )
        self._book.add(self.seat, result, submission)
        self._given.orders.append(result)
        self._sitting.given = self._given
        return result

    def _questions(self) -> list[Asked]:
        facts = [self._first_asked, *(entry.data for entry in self._sitting.new)]
        return [fact for fact in facts if isinstance(fact, Asked)]

    def _position(self, seen: int) -> Situation:
        """A mail from before play began counts as having shown the first position."""
        now = self._sitting.situation
        if not now.begun:
            raise WrongMoment("Nothing can be queued yet: not everybody has joined.")
        if seen >= now.seq:
            return now
        entries = store.entries(self._sitting.game.id)
        first = next(entry.seq for entry in entries if isinstance(entry.data, Asked))
        return at_rest(entries[:seen]) or fold(entries[:first])

    def _require_a_say(self) -> None:
        situation = self._sitting.situation
        if not (situation.live or self._sitting.new):
            raise WrongMoment(f"This game is {situation.status}, so no order can be given.")
        if situation.seats[self.seat.number].bot:
            raise WrongMoment("The bot is playing your seat, so no order can be given.")

    @cached_property
    def _book(self) -> OrderBook:
        return OrderBook([self.seat])
