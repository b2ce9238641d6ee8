from dataclasses import dataclass, field

from engine.names import DecisionKind
from engine.orders import Order, Policy
from games.models import Seat


@dataclass
class Given:
    """The orders that a seat gave in this sitting."""

    seat: Seat
    orders: list[Order] = field(default_factory=list)
    policies: dict[DecisionKind, Policy] = field(default_factory=dict)
