"""Celery's beat. It keeps no state and only wakes tasks, so a second one does no harm."""

from collections.abc import Callable
from datetime import UTC, datetime

from celery.signals import beat_init

from config.celery import app

_LONG_AGO = datetime.fromtimestamp(0, UTC)


def run(when_ready: Callable[[], None] = lambda: None) -> None:
    # Every task is due at the start, or frequent restarts would put the hourly ones off for ever.
    for entry in app.conf.beat_schedule.values():
        entry["last_run_at"] = _LONG_AGO
    beat_init.connect(lambda **_: when_ready(), weak=False)
    app.Beat(scheduler="celery.beat:Scheduler", quiet=True, redirect_stdouts=False).run()
