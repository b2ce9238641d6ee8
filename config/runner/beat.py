"""Celery's beat. It keeps no state and only wakes tasks, so a second one does no harm."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from celery.beat import ScheduleEntry, Scheduler, SchedulingError
from celery.signals import beat_init

from config.celery import app

logger = logging.getLogger(__name__)

_LONG_AGO = datetime.fromtimestamp(0, UTC)


class _Scheduler(Scheduler):
    def apply_entry(self, entry: ScheduleEntry, producer: Any = None) -> None:
        """Celery's own logs a hundred lines for each task and sweep while Redis is down."""
        try:
            self.apply_async(entry, producer=producer, advance=False)
        except SchedulingError as error:
            logger.warning("%s", error)


def run(when_ready: Callable[[], None] = lambda: None) -> None:
    # Every task is due at the start, or frequent restarts would put the hourly ones off for ever.
    for entry in app.conf.beat_schedule.values():
        entry["last_run_at"] = _LONG_AGO
    beat_init.connect(lambda **_: when_ready(), weak=False)
    app.Beat(scheduler=f"{__name__}:_Scheduler", quiet=True, redirect_stdouts=False).run()
