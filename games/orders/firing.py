"""The end of a sitting: all that is automatic is played out before anyone is prompted."""

from __future__ import annotations

import logging
from functools import cached_property
from typing import TYPE_CHECKING

from engine.names import DecisionKind
from engine.orders import (
    Fire,
    HandToBot,
    HeldBack,
    Order,
    Policies,
    Policy,
    consult,
    remaining,
)
from games.log import store
from games.log.format import Entry
from games.log.lifecycle import Channel, Undone
from games.log.situation import fold
from games.models import Notice, Seat
from games.play.notices import ask_bot

from .book import OrderBook
from .clearing import clear_game
from .history import seen_and_since
from .news import News

if TYPE_CHECKING:
    from engine.events import Asked
    from games.play.sitting import Sitting

logger = logging.getLogger(__name__)

_ASK_ALWAYS = dict.fromkeys(DecisionKind, Policy.ASK)
_FAULT = "A fault on our side kept it from being tried."


def play_out(sitting: Sitting) -> list[Notice]:
    """Returns what the owners of the orders are to be told."""
    notices = _Firing(sitting).run() if sitting.situation.decision else []
    if not sitting.situation.live:
        clear_game(sitting.game)
    return notices


class _Firing:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._book = OrderBook(sitting.seats)
        self._news = News()

    def run(self) -> list[Notice]:
        sitting = self._sitting
        self._let_lapse()
        if any(isinstance(entry.data, Undone) for entry in sitting.new):
            sitting.left_to_bot = False
            return self._news.notices()
        is_new = any(entry.seq == sitting.situation.decision for entry in sitting.new)
        goes_on = is_new or self._try_those_just_given()
        while goes_on and (seat := self._seat_with_a_person()):
            sitting.left_to_bot = False
            goes_on = self._try(seat, self._book.queued(seat), self._book.policies(seat))
        return self._news.notices()

    def _seat_with_a_person(self) -> Seat | None:
        situation = self._sitting.situation
        number = situation.asked_seat
        if number is None or not situation.awaits(number):
            self._sitting.left_to_bot = number is not None
            return None
        return self._sitting.seats[number]

    def _try_those_just_given(self) -> bool:
        """The older orders had their chance at this decision, and are meant for later ones."""
        given = self._sitting.given
        if given is None or not self._sitting.situation.awaits(given.seat.number):
            return False
        orders = [each for each in self._book.queued(given.seat) if each in given.orders]
        return self._try(given.seat, orders, _ASK_ALWAYS | given.policies)

    def _try(self, seat: Seat, orders: list[Order], policies: Policies) -> bool:
        """Whether a move was made. Whatever goes wrong with an order, its owner is asked."""
        sitting = self._sitting
        state, asked, recorded = sitting.situation.state, self._asked, len(sitting.new)
        try:
            verdict = consult(
                state, orders, policies, lambda order: seen_and_since(self._log(), order.seen)
            )
            if isinstance(verdict, Fire):
                sitting.play(seat.number, verdict.move, Channel.ORDER, sitting.situation.seq + 1)
        except Exception:
            logger.exception("An order failed in game %s", sitting.game.id)
            self._rewind(recorded)
            if order := next(
                (o for o in orders if o.answers(sitting.situation.state, asked)), None
            ):
                self._hold_back(seat, order, _FAULT)
            return False
        match verdict:
            case Fire():
                if verdict.policy:
                    self._news.answered_by(seat, asked.decision, verdict.policy)
                self._let_lapse(seat, asked, verdict.order)
            case HeldBack():
                self._hold_back(seat, verdict.order, verdict.why)
            case HandToBot() if not sitting.left_to_bot:
                ask_bot(sitting)
        return isinstance(verdict, Fire)

    def _hold_back(self, seat: Seat, order: Order, why: str) -> None:
        self._news.held_back(seat, order, why, self._sitting.situation.state)
        self._book.keep_only(seat, (each for each in self._book.queued(seat) if each != order))
        self._let_lapse()

    def _let_lapse(
        self, mover: Seat | None = None, answered: Asked | None = None, fired: Order | None = None
    ) -> None:
        situation = self._sitting.situation
        for seat in self._sitting.seats if situation.live else ():
            if orders := self._book.queued(seat):
                left = remaining(
                    orders, situation.state, answered, fired if seat == mover else None
                )
                self._book.keep_only(seat, left.orders)
                for order in left.lapsed:
                    self._news.lapsed(seat, order, situation.state)

    def _rewind(self, recorded: int) -> None:
        """A move that failed halfway has left the state unfit for use."""
        sitting = self._sitting
        del sitting.new[recorded:]
        digest, sitting.situation = sitting.situation.hash, fold(self._log())
        sitting.situation.hash = digest

    @property
    def _asked(self) -> Asked:
        assert self._sitting.situation.asked
        return self._sitting.situation.asked

    def _log(self) -> list[Entry]:
        return [*self._stored, *self._sitting.new]

    @cached_property
    def _stored(self) -> list[Entry]:
        return store.entries(self._sitting.game.id)
