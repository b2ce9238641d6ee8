"""Stored orders, and what their owners are told of them. The rules are in `engine.orders`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import msgspec

from engine.briefing.plan import order_in_words
from engine.briefing.sections import Item, Line, Section
from engine.briefing.spoken import with_corners_of
from engine.orders import Order, Policy, policy_for
from engine.rules.names import DecisionKind
from engine.rules.state import State
from games import models
from games.models import Notice, NoticeKind, OrderOutcome, Seat, statements

from .notices import to_remarks


class OrderBook:
    def __init__(self, seats: Sequence[Seat]) -> None:
        self._rows = statements.read_rows(models.Order, seat=[seat.pk for seat in seats])[::-1]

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


def clear_orders(**which: object) -> None:
    """Queued and standing alike."""
    models.Order.objects.filter(**which).delete()


@dataclass
class Given:
    """The orders that a seat gave in this transaction."""

    seat: Seat
    orders: list[Order] = field(default_factory=list)
    policies: dict[DecisionKind, Policy] = field(default_factory=dict)


def purpose(order: Order) -> str:
    return f"the {order.animal} in {(order.space or order.phase).title()} of turn {order.turn}"


def described(order: Order, state: State) -> str:
    """What it is meant for is told only where that is not plain."""
    text = order_in_words(order, state)
    if order.after:
        return f"{text}, only in the wake of order {order.after}."
    is_plain = (order.turn, order.phase, order.space) == (state.turn, state.phase, None)
    one_animal = len(state.seats) == len(state.animals)
    return f"{text}." if is_plain and one_animal else f"{text}, for {purpose(order)}."


class News:
    """Gathered over one transaction, so that each owner gets it in one piece."""

    def __init__(self) -> None:
        self._held: dict[Seat, list[Line]] = defaultdict(list)
        self._receipts: dict[Seat, list[Line]] = defaultdict(list)
        self.outcomes: list[OrderOutcome] = []

    def fired(self, seat: Seat, order: Order, move: str, state: State) -> None:
        """Mail tells of it with the move's own receipt."""
        played = f"It played '{with_corners_of(state.tiles, move)}'."
        self._note(seat, order, OrderOutcome.Kind.FIRED, played, state)

    def held_back(self, seat: Seat, order: Order, why: str, state: State) -> None:
        self._note(seat, order, OrderOutcome.Kind.HELD_BACK, why, state)
        spent = "It was not played, and is no longer queued."
        self._held[seat].append(
            Item(f"Order {order.number}, {order_in_words(order, state)}", f"{why} {spent}")
        )

    def lapsed(self, seat: Seat, order: Order, state: State) -> None:
        why = f"It never came up for {purpose(order)}."
        self._note(seat, order, OrderOutcome.Kind.LAPSED, why, state)
        # A list is meant to be longer than is needed.
        if not order.wish.is_list:
            text = f"{order_in_words(order, state)} never came up for {purpose(order)}."
            self._receipts[seat].append(Item(f"Order {order.number} has lapsed", text))

    def answered_by(self, seat: Seat, kind: DecisionKind, policy: Policy) -> None:
        way_out = f"'auto {kind} ask' would have you asked."
        # Everybody starts with this one, so its reader may never have given it.
        if policy is Policy.OBVIOUS:
            line = Item(f"An obvious {kind} is answered for you", way_out)
        else:
            line = Item("Standing order", f"'auto {kind} {policy}' answered for you; {way_out}")
        if line not in self._receipts[seat]:
            self._receipts[seat].append(line)

    def _note(self, seat: Seat, order: Order, kind: str, why: str, state: State) -> None:
        text = with_corners_of(state.tiles, order.text)
        self.outcomes.append(OrderOutcome(seat=seat, order=text, kind=kind, why=why))

    def notices(self) -> list[Notice]:
        """An answer, unlike a receipt, cannot be turned off."""
        return [
            *_notices(NoticeKind.RECEIPT, "About your orders", self._receipts),
            *_notices(NoticeKind.ANSWER, "Held back", self._held),
        ]


def _notices(kind: NoticeKind, title: str, news: dict[Seat, list[Line]]) -> Iterator[Notice]:
    for seat, lines in news.items():
        if seat.player:
            remarks = to_remarks([Section(title, lines)])
            yield Notice(kind=kind, player=seat.player, game_id=seat.game_id, remarks=remarks)
