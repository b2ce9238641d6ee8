"""Background work on Redis: a Celery worker and beat, kept alive as child processes."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 1
_SOURCE = Path(__file__).parents[2]


class Keeper(threading.Thread):
    """Runs the worker or the beat, and runs it again whenever it dies."""

    def __init__(self, part: str) -> None:
        super().__init__(name=part, daemon=True)
        self._ending = threading.Event()
        # The child leaves when this pipe closes, which it also does if we are killed.
        self._tether, self._hold = os.pipe()

    def end(self) -> None:
        self._ending.set()
        os.close(self._hold)

    def run(self) -> None:
        while not self._ending.is_set():
            outcome = self._run_once()
            if not self._ending.wait(PAUSE_SECONDS):
                logger.warning("Celery's %s %s. Starting it again.", self.name, outcome)
        os.close(self._tether)

    def _run_once(self) -> str:
        path = os.pathsep.join(filter(None, [str(_SOURCE), os.environ.get("PYTHONPATH")]))
        try:
            status = subprocess.call(
                [sys.executable, "-P", "-m", "config.runner.tethered", self.name],
                stdin=self._tether,
                env={**os.environ, "PYTHONPATH": path, "PYTHONUNBUFFERED": "1"},
                # Out of reach of the terminal's Ctrl-C, so that it is told to stop only once.
                start_new_session=True,
            )
        except OSError as error:
            return f"could not start: {error}"
        return f"ended with status {status}"


def celery_keepers() -> list[Keeper]:
    return [Keeper("worker"), Keeper("beat")]


@contextmanager
def running(keepers: Sequence[Keeper]) -> Iterator[None]:
    for keeper in keepers:
        keeper.start()
    try:
        yield
    finally:
        for keeper in keepers:
            keeper.end()
        for keeper in keepers:
            keeper.join()
