"""How long moves take. A process tallies them in memory, and adds that to the database later."""

import logging
import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.models import F
from django.utils import timezone

from games.log.lifecycle import Channel
from games.models import MoveTiming

logger = logging.getLogger(__name__)

BOUNDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 15.0, 60.0, 300.0, math.inf)
BUCKETS = {bound: "+Inf" if math.isinf(bound) else str(bound) for bound in BOUNDS}
FLUSH_SECONDS = 2

_since: ContextVar[datetime | None] = ContextVar("since", default=None)


@contextmanager
def timed(since: datetime | None = None) -> Iterator[None]:
    """A submission made in this block has been waited for since then, or since now."""
    before = _since.set(since or timezone.now())
    try:
        yield
    finally:
        _since.reset(before)


def note_submission(channel: Channel) -> None:
    """It counts once it is committed."""
    if settings.METRICS_TOKEN and (since := _since.get()):
        transaction.on_commit(lambda: tally.add(channel, (timezone.now() - since).total_seconds()))


class Tally:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._unstored: dict[tuple[str, str], tuple[int, float]] = {}
        self._timer: threading.Timer | None = None

    def add(self, channel: Channel, seconds: float) -> None:
        key = channel.value, BUCKETS[next(bound for bound in BOUNDS if seconds <= bound)]
        with self._lock:
            moves, total = self._unstored.get(key, (0, 0))
            self._unstored[key] = moves + 1, total + max(seconds, 0)
            if self._timer is None:
                self._timer = threading.Timer(FLUSH_SECONDS, self._flush_and_disconnect)
                self._timer.daemon = True
                self._timer.start()

    def flush(self) -> None:
        with self._lock:
            taken, self._unstored = self._unstored, {}
            if self._timer:
                self._timer.cancel()
                self._timer = None
        if not taken:
            return
        with transaction.atomic():
            # In one order, so that two processes cannot deadlock.
            for (channel, bucket), (moves, seconds) in sorted(taken.items()):
                row = MoveTiming.objects.filter(channel=channel, bucket=bucket)
                more = {"moves": F("moves") + moves, "seconds": F("seconds") + seconds}
                if not row.update(**more):
                    MoveTiming.objects.get_or_create(channel=channel, bucket=bucket)
                    row.update(**more)

    def _flush_and_disconnect(self) -> None:
        try:
            self.flush()
        except Error as error:
            logger.warning("The times of a few moves were not stored: %s", error)
        finally:
            connection.close()


tally = Tally()
