"""Models as the rows of plain SQL, and back. The columns come from the models' own fields."""

import json
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache
from operator import attrgetter
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

M = TypeVar("M", bound=Model)
Reader = Callable[[Any], Any]


def moment(stored: datetime | str) -> datetime:
    """SQLite keeps UTC without saying so, and gives a computed time as text."""
    value = datetime.fromisoformat(stored) if isinstance(stored, str) else stored
    return value if value.tzinfo else value.replace(tzinfo=UTC)


# For each database, the fields whose values its driver neither gives nor takes as they are.
_READERS: dict[str, dict[str, Reader]] = {
    "postgresql": {"JSONField": json.loads},
    "sqlite": {
        "BooleanField": bool,
        "DateTimeField": moment,
        "DurationField": lambda stored: timedelta(microseconds=stored),
        "JSONField": json.loads,
        "UUIDField": UUID,
    },
}


class Columns(Generic[M]):
    """All the columns of a model's table, or some, which then make no model."""

    def __init__(self, model: type[M], but: Sequence[str] = (), only: Sequence[str] = ()) -> None:
        self._model = model
        fields = {field.name: field for field in model._meta.concrete_fields}
        self._fields = [fields[name] for name in only or fields if name not in but]
        self._attributes = [field.attname for field in self._fields]
        self._values_of = attrgetter(*self._attributes)
        self._readers = {
            vendor: [
                (at, readers[kind])
                for at, field in enumerate(self._fields)
                if (kind := getattr(field, "target_field", field).get_internal_type()) in readers
            ]
            for vendor, readers in _READERS.items()
        }
        self.table = model._meta.db_table
        self.names = [f'"{field.column}"' for field in self._fields]

    def of(self, alias: str) -> str:
        """The list for a SELECT."""
        return ", ".join(f"{alias}.{name}" for name in self.names)

    def read(self, database: BaseDatabaseWrapper, row: Sequence[Any], start: int = 0) -> M:
        values = self.taken(database, row, start)
        return self._model.from_db(database.alias, self._attributes, values)

    def taken(self, database: BaseDatabaseWrapper, row: Sequence[Any], start: int = 0) -> list[Any]:
        values = list(row[start : start + len(self._fields)])
        for at, read in self._readers[database.vendor]:
            if values[at] is not None:
                values[at] = read(values[at])
        return values

    def values(self, database: BaseDatabaseWrapper, row: M) -> list[Any]:
        values = list(self._values_of(row))
        for at, _ in self._readers[database.vendor]:
            values[at] = self._fields[at].get_db_prep_save(values[at], database)
        return values

    def prepared(self, database: BaseDatabaseWrapper, value: Any) -> Any:
        """As a parameter to compare the first column with."""
        return self._fields[0].get_db_prep_value(value, database)


@cache
def marks(count: int) -> str:
    return f"({', '.join(['%s'] * count)})"
