"""Firing orders: all that is automatic is played out before anyone is prompted."""

import logging
from functools import cached_property

from engine import orders as rules
from engine.orders import Fire, HandToBot, HeldBack, Order, Policies, Policy
from engine.rules.events import Asked
from engine.rules.names import DecisionKind
from engine.rules.state import State
from games.log import store
from games.log.format import Entry
from games.log.lifecycle import Channel, Rewound, SeatMoved, Undone
from games.log.situation import fold, standing
from games.models import Notice, NoticeKind, OrderOutcome, Seat

from .locked_game import GameTransaction
from .notices import ask_bot
from .orders import News, OrderBook, clear_orders

logger = logging.getLogger(__name__)

_ASK_ALWAYS = dict.fromkeys(DecisionKind, Policy.ASK)
_FAULT = "A fault on our side kept it from being tried."


def fire_orders(change: GameTransaction) -> list[Notice]:
    """Returns what the owners of the orders are to be told."""
    notices = _Firing(change).run() if change.situation.decision else []
    if not change.situation.live:
        clear_orders(seat__game=change.game)
    return notices


class _Firing:
    def __init__(self, change: GameTransaction) -> None:
        self._change = change
        self._news = News()

    def run(self) -> list[Notice]:
        self._fire()
        if self._news.outcomes:
            OrderOutcome.objects.bulk_create(self._news.outcomes)
        return [*self._news.notices(), *self._plans_to_check()]

    def _plans_to_check(self) -> list[Notice]:
        """A worker makes the forecasts, so that no move takes longer for a rival's plan."""
        change = self._change
        movers = {entry.data.seat for entry in change.new if isinstance(entry.data, SeatMoved)}
        return [
            Notice(kind=NoticeKind.STALE_PLAN, player=seat.player, game=change.game)
            for seat in change.seats
            if movers - {seat.number}
            and seat.player
            and seat.number != change.situation.asked_seat
            and self._queued(seat)
        ]

    def _fire(self) -> None:
        change = self._change
        self._let_lapse()
        if any(isinstance(entry.data, Undone | Rewound) for entry in change.new):
            change.left_to_bot = False
            return
        is_new = any(entry.seq == change.situation.decision for entry in change.new)
        goes_on = is_new or self._try_those_just_given()
        while goes_on and (seat := self._seat_with_a_person()):
            change.left_to_bot = False
            goes_on = self._try(seat, self._queued(seat), self._policies(seat))

    def _seat_with_a_person(self) -> Seat | None:
        situation = self._change.situation
        number = situation.asked_seat
        if number is None or not situation.awaits(number):
            self._change.left_to_bot = number is not None
            return None
        return self._change.seats[number]

    def _try_those_just_given(self) -> bool:
        """The older orders had their chance at this decision, and are meant for later ones."""
        given = self._change.given
        if given is None or not self._change.situation.awaits(given.seat.number):
            return False
        orders = [each for each in self._queued(given.seat) if each in given.orders]
        return self._try(given.seat, orders, _ASK_ALWAYS | given.policies)

    def _try(self, seat: Seat, orders: list[Order], policies: Policies) -> bool:
        """Whether a move was made. Whatever goes wrong with an order, its owner is asked."""
        change = self._change
        state, asked, recorded = change.situation.state, self._asked, len(change.new)
        try:
            verdict = rules.consult(state, orders, policies, self._seen_for)
            if isinstance(verdict, Fire):
                change.play(seat.number, verdict.move, Channel.ORDER, change.situation.seq + 1)
        except Exception:
            logger.exception("An order failed in game %s", change.game.id)
            self._rewind(recorded)
            if order := next((o for o in orders if o.answers(change.situation.state, asked)), None):
                self._hold_back(seat, order, _FAULT)
            return False
        match verdict:
            case Fire():
                if verdict.policy:
                    self._news.answered_by(seat, asked.decision, verdict.policy)
                if verdict.order:
                    self._news.fired(seat, verdict.order, verdict.move, change.situation.state)
                self._let_lapse(seat, asked, verdict)
            case HeldBack():
                self._hold_back(seat, verdict.order, verdict.why)
            case HandToBot() if not change.left_to_bot:
                ask_bot(change)
        return isinstance(verdict, Fire)

    def _hold_back(self, seat: Seat, order: Order, why: str) -> None:
        self._news.held_back(seat, order, why, self._change.situation.state)
        self._book.keep_only(seat, (each for each in self._queued(seat) if each != order))
        self._let_lapse()

    def _let_lapse(
        self, mover: Seat | None = None, answered: Asked | None = None, fire: Fire | None = None
    ) -> None:
        situation = self._change.situation
        for seat in self._change.seats if situation.live else ():
            if orders := self._queued(seat):
                fired, entry = (fire.order, fire.entry) if fire and seat == mover else (None, 0)
                left = rules.remaining(orders, situation.state, answered, fired, entry)
                self._book.keep_only(seat, left.orders)
                for order in left.lapsed:
                    self._news.lapsed(seat, order, situation.state)

    def _rewind(self, recorded: int) -> None:
        """Drops the events of a move that failed halfway, and folds the state afresh."""
        change = self._change
        del change.new[recorded:]
        digest, change.situation = change.situation.hash, fold(self._log())
        change.situation.hash = digest

    @cached_property
    def _book(self) -> OrderBook:
        """It costs a statement, and so is read only once an order may matter."""
        return OrderBook(self._change.seats)

    def _queued(self, seat: Seat) -> list[Order]:
        return self._book.queued(seat) if self._change.may_have_queued_orders else []

    def _policies(self, seat: Seat) -> Policies:
        may_answer = self._change.may_have_standing_order(self._asked.decision)
        return self._book.policies(seat) if may_answer else {}

    @property
    def _asked(self) -> Asked:
        assert self._change.situation.asked
        return self._change.situation.asked

    def _seen_for(self, order: Order) -> State:
        """What was undone is left out."""
        return fold(entry for entry in standing(self._log()) if entry.seq <= order.seen).state

    def _log(self) -> list[Entry]:
        return [*self._stored, *self._change.new]

    @cached_property
    def _stored(self) -> list[Entry]:
        return store.entries(self._change.game.id)
