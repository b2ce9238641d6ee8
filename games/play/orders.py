"""Listing and keeping a seat's orders. They fire, if they can, when the transaction ends."""

from collections.abc import Collection, Sequence
from functools import cached_property

from engine import orders as rules
from engine.briefing.plan import order_in_words
from engine.orders import Coming, Forecast, NotQueued, Order, Policy, Wish
from engine.rules.errors import IllegalMove
from engine.rules.events import Asked
from engine.rules.moves import Move
from engine.rules.names import DecisionKind
from engine.rules.state import State
from games.accounts.models import Player
from games.errors import MoveRefused, NoSuchOrder, WrongMoment
from games.log.hosted import HostedGame
from games.log.lifecycle import SeatMoved
from games.log.situation import Situation
from games.log.timelines import timeline_of
from games.models import OrderOutcome
from games.models.statements import read_rows
from games.write.locked_game import GameTransaction
from games.write.orders import Given, OrderBook, described, purpose

MOST_OUTCOMES = 10


class OwnOrders:
    """A seat's orders, as every door lists them to its player alone."""

    def __init__(self, hosted: HostedGame, player: Player) -> None:
        seat, self._state = hosted.seat_of(player), hosted.situation.state
        book, self._animals = OrderBook([seat]), hosted.situation.seats[seat.number].animals
        self.queued, self.standing = book.queued(seat), book.standing(seat)
        self.chosen = book.policies(seat)
        self._seat, self._has_hints = seat, hosted.game.hints
        situation = hosted.situation
        self._may_plan = situation.decision is not None and not situation.seats[seat.number].bot

    @cached_property
    def outcomes(self) -> list[OrderOutcome]:
        """What became of the latest queued orders, newest first."""
        return read_rows(OrderOutcome, MOST_OUTCOMES, seat=self._seat.pk)

    @cached_property
    def forecast(self) -> Forecast:
        return self.forecast_after(None)

    def forecast_after(self, first: Move | None) -> Forecast:
        """Empty unless the game is in play and the seat is its player's to plan."""
        if not self._may_plan:
            return Forecast([], [], self.queued)
        state, animals = self._state, self._animals
        return rules.forecast(
            state, animals, self.queued, self.chosen, ranked=self._has_hints, first=first
        )

    def coming(self, index: int) -> Coming:
        """Counted from 0."""
        if not 0 <= index < len(coming := self.forecast.coming):
            raise WrongMoment(
                f"There is no coming decision {index}: you have {len(coming)}, counted from 0."
            )
        return coming[index]

    @property
    def in_words(self) -> dict[int, str]:
        return {order.number: described(order, self._state) for order in self.queued}


class OrderDesk:
    """Takes one player's orders. Make it before their moves in this transaction are played."""

    def __init__(self, change: GameTransaction, player: Player) -> None:
        self.seat = change.seat_of(player)
        self._change = change
        self._first_asked = change.situation.asked
        self._given = Given(self.seat)
        self.replaced: list[Order] = []

    @property
    def state(self) -> State:
        return self._change.situation.state

    def queue(
        self, lines: Sequence[Wish | Move], seen: int, shown: Sequence[Order] = ()
    ) -> list[Order | NotQueued]:
        """`seen` is the seq of the position that they were written for, and `shown` its choices.

        A line that cannot be queued is handed back if moves came before it. Refusing it would
        roll those moves back, and their writer would have seen a draw for free.
        """
        self._require_a_say()
        now = self._change.situation
        played = [entry.data for entry in self._change.new if isinstance(entry.data, SeatMoved)]
        then = now if played else self._position(seen)
        animals, queued = now.seats[self.seat.number].animals, self._book.queued(self.seat)
        answered = self._questions()[: len(played)]
        submission = played[0].submission if played else None
        results = rules.orders_from(lines, then.state, animals, answered, queued, then.seq)
        # One step of a plan may have passed while the mail lay unread, and the rest still holds.
        in_time = any(isinstance(r, Order) and not rules.has_lapsed(r, self.state) for r in results)
        results = [self._checked(each, submission, in_time=in_time) for each in results]
        new = [each for each in results if isinstance(each, Order)]
        written = {str(line) for line in lines if not isinstance(line, Wish)}
        added, self.replaced = rules.revised(
            queued,
            new,
            then.state,
            animals,
            self._book.policies(self.seat),
            shown=shown,
            bare=[order.number for order in new if order.text in written],
            ranked=self._change.game.hints,
            passed_over=not played,
        )
        self._book.keep_only(self.seat, (each for each in queued if each not in self.replaced))
        for order in added:
            self._book.add(self.seat, order, submission)
            self._given.orders.append(order)
            self._change.given = self._given
        return [*added, *(each for each in results if isinstance(each, NotQueued))]

    def set_policy(self, kind: DecisionKind, policy: Policy) -> bool:
        """Returns whether the policy differs from the one that it replaces."""
        self._require_a_say()
        changed = self._book.standing(self.seat).get(kind, Policy.ASK) is not policy
        self._book.set_policy(self.seat, kind, policy)
        self._given.policies[kind] = policy
        self._change.given = self._given
        return changed

    def unqueue(self, numbers: Collection[int] | None = None) -> list[Order]:
        """Removes the orders of these numbers, or all of them, and returns them."""
        queued = self._book.queued(self.seat)
        there = [order.number for order in queued]
        if missing := [number for number in numbers or () if number not in there]:
            raise NoSuchOrder(missing[0], there)
        gone = [order for order in queued if numbers is None or order.number in numbers]
        self._book.keep_only(self.seat, (order for order in queued if order not in gone))
        self._change.given = self._given
        return gone

    def _checked(
        self, result: Order | NotQueued, submission: int | None, *, in_time: bool
    ) -> Order | NotQueued:
        if isinstance(result, NotQueued):
            if submission or result.left_over:
                return result
            raise MoveRefused(f"queue {result.text}", IllegalMove(result.why))
        if rules.has_lapsed(result, self.state):
            if submission or (in_time and result.wish.space):
                return NotQueued(result.text, f"It will not be asked of {purpose(result)}.", True)
            raise WrongMoment(
                f"It is too late for {order_in_words(result, self.state)}: it was meant for "
                f"{purpose(result)}, which is over. An order is read against the board that its "
                "writer saw."
            )
        return result

    def _questions(self) -> list[Asked]:
        facts = [self._first_asked, *(entry.data for entry in self._change.new)]
        return [fact for fact in facts if isinstance(fact, Asked)]

    def _position(self, seen: int) -> Situation:
        """A mail from before play began counts as having shown the first position."""
        now = self._change.situation
        if not now.begun:
            raise WrongMoment("Nothing can be queued yet: not everybody has joined.")
        if now.rewinds and seen < now.rewinds[-1]:
            raise WrongMoment(
                "The game has been rewound since the board that this was written for. Look at "
                "the board as it is now, and send it again from there."
            )
        if seen >= now.seq:
            return now
        past = timeline_of(self._change)
        return past.rest_at(seen) or past.at(past.course[0].seq)

    def _require_a_say(self) -> None:
        situation = self._change.situation
        if not (situation.live or self._change.new):
            raise WrongMoment(f"This game is {situation.status}, so no order can be given.")
        if situation.seats[self.seat.number].bot:
            raise WrongMoment("The bot is playing your seat, so no order can be given.")

    @cached_property
    def _book(self) -> OrderBook:
        return OrderBook([self.seat])
