"""The stored orders of some seats: read in one query, and written through."""

from collections.abc import Iterable, Sequence

import msgspec
from django.db.models import QuerySet

from engine.names import DecisionKind
from engine.orders import Order, Policy, policy_for
from games import models, prepared
from games.models import Seat


class OrderBook:
    def __init__(self, seats: Sequence[Seat]) -> None:
        self._rows = _orders_of([seat.pk for seat in seats])

    def queued(self, seat: Seat) -> list[Order]:
        return [order for _, order in self._queued_rows(seat)]

    def policies(self, seat: Seat) -> dict[DecisionKind, Policy]:
        """Those that the player has set."""
        rows = (row for row in self._rows if row.seat_id == seat.pk and row.standing_for)
        return {DecisionKind(row.standing_for): Policy(row.policy) for row in rows}

    def standing(self, seat: Seat) -> dict[DecisionKind, Policy]:
        """What answers a decision without asking, the defaults included."""
        chosen = self.policies(seat)
        every = {kind: policy_for(kind, chosen) for kind in DecisionKind}
        return {kind: policy for kind, policy in every.items() if policy is not Policy.ASK}

    def add(self, seat: Seat, order: Order, submission: int | None = None) -> None:
        queued = msgspec.to_builtins(order)
        self._rows.append(
            models.Order.objects.create(seat=seat, queued=queued, submission=submission)
        )

    def set_policy(self, seat: Seat, kind: DecisionKind, policy: Policy) -> None:
        row, _ = models.Order.objects.update_or_create(
            seat=seat, standing_for=kind, defaults={"policy": policy}
        )
        self._rows = [*(each for each in self._rows if each != row), row]

    def keep_only(self, seat: Seat, orders: Iterable[Order]) -> None:
        """These are some of the seat's queued orders, perhaps changed. The others are deleted."""
        kept = {order.number: order for order in orders}
        for row, order in self._queued_rows(seat):
            if order.number not in kept:
                self._rows.remove(row)
                row.delete()
            elif kept[order.number] != order:
                row.queued = msgspec.to_builtins(kept[order.number])
                row.save(update_fields=["queued"])

    def _queued_rows(self, seat: Seat) -> list[tuple[models.Order, Order]]:
        rows = (row for row in self._rows if row.seat_id == seat.pk and row.queued)
        return [(row, msgspec.convert(row.queued, Order)) for row in rows]


@prepared.reading
def _orders_of(seat_ids: list[int]) -> QuerySet[models.Order]:
    return models.Order.objects.filter(seat__id__in=seat_ids)
