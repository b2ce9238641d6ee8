"""A server process that can be killed and started again."""

import os
import resource
import signal
import subprocess
import time
from contextlib import suppress

from tests.end_to_end.harness.waiting import until

# For a machine that is busy with much else.
PATIENCE = 180


class Process:
    """It leads a process group of its own, and nothing outside that group is ever signalled."""

    def __init__(self, name, folder):
        self.name = name
        self.log = folder / f"{name}.log"
        # When it last became ready. From a blow until then, this is infinity.
        self.sound_from = 0
        self._child = None

    def spawn(self, **options):
        raise NotImplementedError

    def is_ready(self):
        raise NotImplementedError

    def start(self):
        with self.log.open("a") as log:
            self._child = self.spawn(
                stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
            )
        until(self._has_started, f"{self.name} to start", PATIENCE)
        self.sound_from = time.monotonic()

    def _has_started(self):
        assert not self.has_died, f"{self.name} did not start: see {self.log}"
        return self.is_ready()

    @property
    def has_died(self):
        """Ended, though nobody stopped it."""
        return self._child is not None and self._child.poll() is not None

    def stop(self, number=signal.SIGKILL):
        if self._child:
            if self._child.poll() is None:
                self.send(self._child.pid, number)
            self._child.wait(PATIENCE)
            self._child = None

    def limit_files(self, size):
        """At zero every write fails, as on a full disk."""
        resource.prlimit(self._child.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def send(self, pid, number):
        with suppress(ProcessLookupError):
            os.killpg(pid, number)
