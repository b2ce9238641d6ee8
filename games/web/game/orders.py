"""The viewer's own orders."""

from dataclasses import dataclass
from typing import Self

from engine.briefing import Section, orders_ahead
from engine.names import DecisionKind
from engine.orders import Policy
from games.errors import InvalidRequest
from games.log.situation import Situation
from games.models import Seat
from games.orders import commands
from games.orders.book import OrderBook
from games.orders.news import described

from .access import form_at
from .notes import Note, Place
from .posted import Posted


@dataclass(frozen=True)
class Orders:
    queued: dict[int, str]
    standing: dict[DecisionKind, Policy]
    offered: Section

    @classmethod
    def of(cls, situation: Situation, seat: Seat) -> Self:
        book, state = OrderBook([seat]), situation.state
        queued, animals = book.queued(seat), situation.seats[seat.number].animals
        return cls(
            {order.number: described(order, state) for order in queued},
            book.standing(seat),
            orders_ahead(state, animals, queued, book.policies(seat)),
        )


@form_at(Place.ORDERS)
def give(posted: Posted) -> Note:
    if not posted.lines:
        raise InvalidRequest("Type an order, such as 'queue place domination'.")
    commands.give(posted.player, posted.game_id, posted.lines, posted.number("seen"))
    return Note(f"Taken: {'; '.join(posted.lines)}.")


@form_at(Place.ORDERS)
def withdraw(posted: Posted) -> Note:
    number = posted.number("order")
    commands.withdraw(posted.player, posted.game_id, number)
    return Note(f"Order {number} is removed.")
