"""Start a task early. A lost wake-up only delays the work until the next sweep."""

import logging
from collections.abc import Callable
from typing import Any, Protocol

from django.conf import settings
from django.db import transaction
from django.dispatch import Signal

logger = logging.getLogger(__name__)

# Sent with `task`, its name, for the one-process runner to hear when there is no broker.
task_woken = Signal()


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
    try:
        task.delay()
    except Exception as error:  # The work is committed, so no broker fault may reach the caller.
        logger.warning("Could not wake %s, which waits for the sweep: %s", task.name, error)
