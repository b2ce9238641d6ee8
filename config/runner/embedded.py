"""Background work with no broker: each Celery task runs on a thread of its own."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db import close_old_connections, connections

from config.celery import app
from games.background.waking import task_woken

logger = logging.getLogger(__name__)

GRACE_SECONDS = 5


class TaskThread(threading.Thread):
    """Runs at the start, when woken, and after `period` seconds of quiet."""

    def __init__(self, name: str, work: Callable[[], object], period: float) -> None:
        super().__init__(name=name, daemon=True)
        self._work = work
        self._period = period
        self._woken = threading.Event()
        self._ending = False

    def hear(self, task: str, **_: object) -> None:
        if task == self.name:
            self._woken.set()

    def end(self) -> None:
        self._ending = True
        self._woken.set()

    def run(self) -> None:
        while not self._ending:
            self._run_once()
            self._woken.wait(self._period)
            # Cleared before the run, so a wake-up that comes during it causes one more.
            self._woken.clear()
        connections.close_all()

    def _run_once(self) -> None:
        try:
            try:
                self._work()
            finally:
                # As after a request: this hands a PostgreSQL connection back to the pool.
                close_old_connections()
        except Exception:
            logger.exception("%s failed, and will run again", self.name)


def scheduled_threads() -> list[TaskThread]:
    app.loader.import_default_modules()
    schedule: dict[str, dict[str, Any]] = settings.CELERY_BEAT_SCHEDULE
    return [
        TaskThread(entry["task"], app.tasks[entry["task"]], entry["schedule"])
        for entry in schedule.values()
    ]


@contextmanager
def running(threads: Sequence[TaskThread]) -> Iterator[None]:
    for thread in threads:
        task_woken.connect(thread.hear)
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        for thread in threads:
            task_woken.disconnect(thread.hear)
            thread.end()
        # Work that is cut off is leased in the database, and comes due again.
        deadline = time.monotonic() + GRACE_SECONDS
        for thread in threads:
            thread.join(deadline - time.monotonic())
