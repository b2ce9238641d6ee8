"""The Celery worker."""

import sys
from collections.abc import Callable

from celery.signals import worker_ready, worker_shutting_down
from django.conf import settings

from config.celery import app
from games.background.stopping import stopping

from .lanes import Lane, width_of


def run(when_ready: Callable[[], None] = lambda: None) -> None:
    app.loader.import_default_modules()
    tasks = [app.tasks[name] for name in settings.CELERY_BEAT_SCHEDULE]
    for task in tasks:
        task.run = Lane(task.run, width_of(task.name))  # type: ignore[method-assign]
    worker_ready.connect(lambda **_: when_ready(), weak=False)
    worker_shutting_down.connect(lambda **_: stopping.set(), weak=False)
    worker = app.Worker(
        pool_cls="threads",
        # With every lane full, one thread is left to turn calls away. It needs no connection.
        concurrency=sum(width_of(task.name) for task in tasks) + 1,
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    worker.start()
    if not stopping.is_set():
        sys.exit("The worker ended without being told to.")
