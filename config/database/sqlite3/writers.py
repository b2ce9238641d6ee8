"""The threads of a process stand in line to write.

SQLite's own waiters sleep for up to 100 ms between tries, and so lose to one who writes without
pause. Its lock still guards the data, and is all that other processes meet.
"""

import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper

_WRITES = re.compile(r"\s*(BEGIN IMMEDIATE|BEGIN EXCLUSIVE|INSERT|UPDATE|DELETE)\b")


class _Line:
    def __init__(self) -> None:
        self._next, self._writing = threading.Lock(), threading.Lock()

    def enter(self, seconds: float) -> bool:
        """Whoever is next holds a second lock, so that one who has just written cannot pass."""
        end = time.monotonic() + seconds
        if not self._next.acquire(timeout=seconds):
            return False
        try:
            return self._writing.acquire(timeout=max(0, end - time.monotonic()))
        finally:
            self._next.release()

    def leave(self) -> None:
        self._writing.release()


# One for each file.
_lines: dict[str, _Line] = {}


class Writer:
    """One connection's place in the line. It wraps each of that connection's statements."""

    def __init__(self, database: BaseDatabaseWrapper) -> None:
        self._database = database
        self._entered: _Line | None = None

    def __call__(self, execute: Callable[..., Any], sql: str, *more: Any) -> Any:
        if self._entered is None and _WRITES.match(sql):
            self._enter()
        try:
            return execute(sql, *more)
        finally:
            if self._entered and not self._database.connection.in_transaction:
                self._leave()

    @contextmanager
    def ending(self) -> Iterator[None]:
        """Around whatever ends a transaction. The turn is over even if that fails."""
        try:
            yield
        finally:
            self._leave()

    def _enter(self) -> None:
        given = self._database.settings_dict
        line = _lines.setdefault(str(given["NAME"]), _Line())
        if not line.enter(given["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self._entered = line

    def _leave(self) -> None:
        line, self._entered = self._entered, None
        if line:
            line.leave()
