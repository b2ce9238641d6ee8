"""The loop that runs each background task, under `serve` and in a worker alike."""

import gc
import logging
import sys
import threading
from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.db import close_old_connections, connections

from config.celery import app
from games.jobs import task_woken
from games.play.outages import Part, note_heartbeat
from notifications.incoming.mailbox import fetch_news

logger = logging.getLogger(__name__)

_WATCH_SECONDS = 0.25
# How many runs of a task a worker has at once, where that is more than one. Each run holds a
# database connection, so all the tasks' widths together must fit the pool.
_WIDTHS = {
    "notifications.tasks.send_mail": 2,
    "notifications.tasks.handle_mail": 2,
    "games.tasks.move_bots": 2,
}


class TaskLoop:
    """Runs `work` when woken, on up to `width` threads at once.

    With a `period`, it also runs at the start and after that many seconds of quiet. Any number of
    wake-ups that find every thread busy cause one more run, since a run does all that is due.
    """

    def __init__(
        self, name: str, work: Callable[[], object], period: float | None, width: int = 1
    ) -> None:
        self.name = name
        self._work = work
        self._period = period
        self._changed = threading.Condition()
        self._wanted = period is not None
        self._ending = False
        self._threads = [
            threading.Thread(target=self._run, name=name, daemon=True) for _ in range(width)
        ]

    def start(self) -> None:
        task_woken.connect(self._hear)
        for thread in self._threads:
            thread.start()

    def end(self) -> None:
        task_woken.disconnect(self._hear)
        with self._changed:
            self._ending = True
            self._changed.notify_all()

    def join(self, timeout: float | None = None) -> None:
        """Waits for each run that is under way."""
        for thread in self._threads:
            thread.join(timeout)

    def _hear(self, task: str, **_: object) -> None:
        if task == self.name:
            with self._changed:
                self._wanted = True
                self._changed.notify()

    def _run(self) -> None:
        while self._wait_for_work():
            self._run_once()
        connections.close_all()

    def _wait_for_work(self) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._wanted or self._ending, self._period)
            # Cleared before the run, so a wake-up that comes during it causes one more.
            self._wanted = False
            return not self._ending

    def _run_once(self) -> None:
        try:
            try:
                self._work()
            finally:
                # As after a request: this hands a PostgreSQL connection back to the pool.
                close_old_connections()
        except Exception:
            logger.exception("%s failed, and will run again", self.name)


def lower_switch_interval() -> None:
    """After each query a thread waits for the interpreter, by default 5 ms if another is busy.

    A prompt takes dozens of queries.
    """
    sys.setswitchinterval(0.0002)


def spare_the_collector() -> None:
    """What starting has loaded stays for good, and going over it would hold up every thread."""
    gc.collect()
    gc.freeze()


def width_of(task: str) -> int:
    return _WIDTHS.get(task, 1)


def task_loops(*, in_worker: bool = False) -> list[TaskLoop]:
    """One for each task. In a worker they keep no time, because the beat wakes them."""
    app.loader.import_default_modules()
    loops = [
        TaskLoop(name, app.tasks[name].run, None, width_of(name))
        if in_worker
        else TaskLoop(name, app.tasks[name].run, entry["schedule"])
        for name, entry in app.conf.beat_schedule.items()
    ]
    if settings.IMAP:
        # Each process that polls the mailbox has a connection on which news may come.
        loops.append(TaskLoop("The mailbox watch", fetch_news, _WATCH_SECONDS))
    return loops


def pulse(part: Part) -> TaskLoop:
    name = f"The heartbeat ({part.name.lower()})"
    return TaskLoop(name, partial(note_heartbeat, part), settings.SWEEP_SECONDS)
