import os
import time
from dataclasses import dataclass
from typing import Any

from django.db.backends.sqlite3 import base

from config.database.identity import TRUSTED_SECONDS, halt, is_bound, refuse_another
from config.database.witness import Witness

from .writers import Writer


@dataclass
class _LastLook:
    """One for the whole process."""

    changed_at: int = 0
    trusted_until: float = 0


_last = _LastLook()


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._writer = Writer(self)
        self.execute_wrappers.append(self._writer)

    def identity(self) -> str:
        try:
            file = os.stat(self.settings_dict["NAME"])
        except (FileNotFoundError, NotADirectoryError):
            return ""
        return f"{file.st_dev}:{file.st_ino}"

    def _refuse_an_older_copy(self) -> None:
        """A checkpoint changes the file, and so does a copy that is written over it."""
        refuse_another(self.identity)
        if not is_bound():
            return
        changed_at, now = os.stat(self.settings_dict["NAME"]).st_ctime_ns, time.monotonic()
        has_changed = changed_at != _last.changed_at
        if has_changed or now >= _last.trusted_until:
            with self.wrap_database_errors:
                if Witness(self).misses_events_in_file(thorough=has_changed):
                    raise halt()
            _last.changed_at, _last.trusted_until = changed_at, now + TRUSTED_SECONDS

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Beforehand, since connecting would leave an empty file in a deleted one's place."""
        self._refuse_an_older_copy()
        return super().get_new_connection(conn_params)

    def create_cursor(self, name: str | None = None) -> Any:
        self._refuse_an_older_copy()
        return super().create_cursor(name)

    def commit(self) -> None:
        with self._writer.ending():
            self._refuse_an_older_copy()
            super().commit()

    def rollback(self) -> None:
        with self._writer.ending():
            super().rollback()

    def close(self) -> None:
        with self._writer.ending():
            super().close()
