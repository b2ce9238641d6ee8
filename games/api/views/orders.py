"""The caller's own orders. No route shows anybody else's."""

from typing import Annotated, Self
from uuid import UUID

from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from engine.names import Animal, DecisionKind, Phase
from engine.orders import MOST_ORDERS, Policy
from games.api.bodies import Body, Seq
from games.api.openapi import IDEMPOTENCY_KEY, operation
from games.api.wire import read_body
from games.models import Seat
from games.orders.book import OrderBook
from games.orders.commands import give, withdraw

from .base import PlayerView

_EXAMPLE = ["queue dominate C4 or dominate D4", "auto follow safe"]
_MOST_LINES = MOST_ORDERS + len(DecisionKind)


class NewOrders(Body):
    """`seen` is the seq of the position that they were written for, if not the newest."""

    orders: Annotated[list[str], Meta(min_length=1, max_length=_MOST_LINES, examples=[_EXAMPLE])]
    seen: Seq | None = None


class QueuedOrder(Struct):
    """It is meant for one phase of one turn, and keeps its number while it is queued."""

    number: int
    order: str
    animal: Animal
    turn: int
    phase: Phase


class StandingOrder(Struct):
    decision: DecisionKind
    policy: Policy


class Orders(Struct):
    """Those that have not fired. A kind of decision with no standing order is asked."""

    queued: list[QueuedOrder]
    standing: list[StandingOrder]

    @classmethod
    def of(cls, seat: Seat) -> Self:
        book = OrderBook([seat])
        return cls(
            [QueuedOrder(o.number, o.text, o.animal, o.turn, o.phase) for o in book.queued(seat)],
            [StandingOrder(kind, policy) for kind, policy in book.standing(seat).items()],
        )


class OrdersView(PlayerView):
    @operation("list_orders", Orders, refusals=(404,))
    def get(self, request: Request, id: UUID) -> Response:
        """The caller's queued and standing orders."""
        return Response(Orders.of(self.hosted(id).seat_of(self.player)))

    @operation(
        "give_orders",
        Orders,
        status=201,
        request=NewOrders,
        refusals=(404, 409, 422),
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Give `queue` and `auto` commands, all or none. One for the pending decision fires now."""
        body, player = read_body(request, NewOrders), self.player
        return self.created(
            body, lambda: Orders.of(give(player, id, body.orders, body.seen).seat_of(player))
        )

    @operation("unqueue_all", Orders, refusals=(404,))
    def delete(self, request: Request, id: UUID) -> Response:
        """Remove every queued order. The standing ones stay."""
        return Response(Orders.of(withdraw(self.player, id).seat_of(self.player)))


class OrderView(PlayerView):
    @operation("unqueue", Orders, refusals=(404,))
    def delete(self, request: Request, id: UUID, number: int) -> Response:
        """Remove one queued order."""
        return Response(Orders.of(withdraw(self.player, id, number).seat_of(self.player)))
