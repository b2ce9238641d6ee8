"""Start a task early. A lost wake-up only delays the work until the next sweep."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Any, Protocol

from django.conf import settings
from django.db import transaction
from django.dispatch import Signal

logger = logging.getLogger(__name__)

# Sent with `task`, its name, for the one-process runner to hear when there is no broker.
task_woken = Signal()

# A run does all that is due, so the wake-ups of the pause after a message share the next one.
_PAUSE_SECONDS = 0.05
_woken_in_pause: dict[str, bool] = {}
_lock = threading.Lock()


class Task(Protocol):
    name: str

    @property
    def delay(self) -> Callable[[], Any]: ...


def wake(task: Task) -> None:
    transaction.on_commit(lambda: _send(task))


def _send(task: Task) -> None:
    if not settings.REDIS_URL:
        task_woken.send(None, task=task.name)
        return
    with _lock:
        pausing = task.name in _woken_in_pause
        _woken_in_pause[task.name] = pausing
    if not pausing:
        _publish(task)
        threading.Thread(target=_pause, args=[task]).start()


def _pause(task: Task) -> None:
    """One thread for as long as wake-ups keep coming: Celery sets itself up anew on each."""
    while True:
        time.sleep(_PAUSE_SECONDS)
        with _lock:
            if not _woken_in_pause.pop(task.name):
                return
            _woken_in_pause[task.name] = False
        _publish(task)


def _publish(task: Task) -> None:
    try:
        task.delay()
    except Exception as error:  # The work is committed, so no broker fault may reach the caller.
        logger.warning("Could not wake %s, which waits for the sweep: %s", task.name, error)
