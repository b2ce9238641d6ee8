"""Each task has its own share of a worker's threads, so one that hangs holds up no other."""

import threading
from collections.abc import Callable

# How many runs of a task a worker has at once, where that is more than one. Each run holds a
# database connection, so all the tasks' widths together must fit the pool.
_WIDTHS = {
    "notifications.tasks.send_mail": 4,
    "notifications.tasks.handle_mail": 2,
    "games.tasks.move_bots": 2,
}


def width_of(task: str) -> int:
    return _WIDTHS.get(task, 1)


class Lane:
    """Runs `work` at most `width` times at once.

    A call that finds the lane full returns at once, and the next run to end goes round again.
    That serves any number of such calls, since a run does all that is due.
    """

    def __init__(self, work: Callable[[], object], width: int) -> None:
        self._work = work
        self._free = width
        self._wanted = False
        self._lock = threading.Lock()

    def __call__(self) -> None:
        with self._lock:
            self._wanted = True
        while self._enter():
            try:
                self._work()
            finally:
                with self._lock:
                    self._free += 1

    def _enter(self) -> bool:
        with self._lock:
            if not (self._wanted and self._free):
                return False
            self._wanted = False
            self._free -= 1
            return True
