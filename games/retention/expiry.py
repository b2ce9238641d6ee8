"""Rows that are deleted, or emptied, once they are old enough."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from games.background.stopping import stopping

# On SQLite every move waits for the batch in hand.
BATCH = 200


@dataclass(frozen=True)
class Expiry:
    model: type[Model]
    counted_from: str
    """An indexed column."""
    after: timedelta = timedelta(0)
    only: Callable[[], Q] = Q
    emptied_to: Mapping[str, object] = field(default_factory=dict)
    """If given, the row stays with these values. `only` must then no longer find it."""

    def due(self) -> QuerySet[Any]:
        old = {f"{self.counted_from}__lte": timezone.now() - self.after}
        return self.model._base_manager.filter(self.only(), **old)

    def next_batch(self) -> QuerySet[Any, Any]:
        return self.due().order_by(self.counted_from).values_list("pk", flat=True)[:BATCH]

    def carry_out(self) -> int:
        count = 0
        while not stopping.is_set() and (batch := list(self.next_batch())):
            # Asked again, since a row may have been renewed meanwhile.
            rows = self.due().filter(pk__in=batch)
            count += rows.update(**self.emptied_to) if self.emptied_to else rows.delete()[0]
        return count


def expire_all(expiries: Iterable[Expiry]) -> int:
    return sum(expiry.carry_out() for expiry in expiries)
