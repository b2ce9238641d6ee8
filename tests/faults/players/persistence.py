"""Sending a thing again until it is acknowledged."""

import threading
import time
from contextlib import contextmanager

from tests.faults.stage.process import PATIENCE

PAUSE_SECONDS = 0.3
# This share of acknowledgements is taken for lost on the way, and the thing is sent again.
LOST_ANSWERS = 0.15


class Unacknowledged(Exception):
    pass


class Interrupted(Exception):
    """The run is being torn down."""


class Door:
    """A way into the service, which knows whether somebody is in it."""

    def __init__(self, name, records, interrupted):
        self._name, self._records, self._interrupted = name, records, interrupted
        self._writers = set()
        self.turned_away = 0

    @property
    def is_in_use(self):
        return bool(self._writers)

    def insist(self, attempt):
        deadline = time.monotonic() + PATIENCE
        while not self._interrupted.is_set():
            try:
                return attempt()
            except Unacknowledged as why:
                self.turned_away += 1
                self._records.count(f"{self._name} tried again after {why}")
                assert time.monotonic() < deadline, f"{self._name} never got through: {why}"
            self._interrupted.wait(PAUSE_SECONDS)
        raise Interrupted

    def write(self, attempt, random):
        """Each acknowledgement, of which there are two if the first is taken for lost."""

        def watched():
            with self._writing():
                return attempt()

        answers = [self.insist(watched)]
        if random.random() < LOST_ANSWERS:
            self._records.count(f"{self._name} repeated though acknowledged")
            answers.append(self.insist(watched))
        return answers

    @contextmanager
    def _writing(self):
        self._writers.add(threading.get_ident())
        try:
            yield
        finally:
            self._writers.discard(threading.get_ident())
