"""The statements of a move, turned into SQL once a process.

Django takes several times longer to build such a statement than the database takes to run it.
These are still written as querysets, so they follow the models and suit both databases.

A decorated function runs once for each shape of its arguments, and so may only hand them on to the
ORM. An argument is a plain value, a list of them, or None. The time now must be an argument too.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import cache, cached_property
from itertools import chain, count
from typing import Any, ParamSpec, TypeVar, cast
from uuid import UUID

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import sql
from django.db.models.query import get_related_populators

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")
Change = sql.Query

_ROWS_AN_INSERT = 50
# SQLite has no such types, so Django spells them as text.
_SPELT: dict[type, Any] = {UUID: models.UUIDField(), datetime: models.DateTimeField()}


def reading(
    build: Callable[Arguments, "models.QuerySet[Any, Row]"],
) -> Callable[Arguments, list[Row]]:
    """For a queryset of models, with `select_related` or without, or of `values_list` tuples."""
    queryset: Callable[..., Any] = build
    return _prepared(lambda *slots: queryset(*slots).query, _Statement.read)


def writing(build: Callable[Arguments, Change]) -> Callable[Arguments, int]:
    """For an `update` or a `delete`. It then returns the number of rows, and sends no signal."""
    return _prepared(build, _Statement.write)


def update(rows: "models.QuerySet[Any]", **values: Any) -> Change:
    query = cast(sql.UpdateQuery, rows.query.chain(sql.UpdateQuery))
    query.add_update_values(values)
    return query


def delete(rows: "models.QuerySet[Any]") -> Change:
    """Only for rows that no other row points at."""
    return rows.query.chain(sql.DeleteQuery)


def insert(rows: Sequence[models.Model], *, ignore_conflicts: bool = False) -> int:
    """As `bulk_create`, but it counts the new rows, and does not tell them their ids."""
    connection, inserted = connections[DEFAULT_DB_ALIAS], 0
    for first in range(0, len(rows), _ROWS_AN_INSERT):
        batch = rows[first : first + _ROWS_AN_INSERT]
        fields, text = _insertion(type(batch[0]), len(batch), ignore_conflicts)
        values = [
            field.get_db_prep_save(getattr(row, field.attname), connection)
            for row in batch
            for field in fields
        ]
        with connection.cursor() as cursor:
            cursor.execute(text, values)
            inserted += cursor.rowcount
    return inserted


@cache
def _insertion(model: Any, rows: int, ignore_conflicts: bool) -> tuple[list[Any], str]:
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * rows)
    ending = " ON CONFLICT DO NOTHING" if ignore_conflicts else ""
    return fields, f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES {values}{ending}'


class _Slot(models.Expression):
    """Stands for an argument while the SQL is made."""

    def __init__(self, index: int) -> None:
        super().__init__(models.Field())
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any]]:
        return "%s", (self,)


class _Statement:
    def __init__(self, query: sql.Query) -> None:
        self._compiler: Any = query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            self._text, self._params = self._compiler.as_sql()
        except EmptyResultSet:
            self._text, self._params = "", ()

    def write(self, values: Sequence[Any]) -> int:
        return self._run(values, lambda cursor: int(cursor.rowcount)) or 0

    def read(self, values: Sequence[Any]) -> list[Any]:
        rows = self._run(values, lambda cursor: list(cursor.fetchall())) or []
        if rows and self._converters:
            rows = list(map(tuple, self._compiler.apply_converters(rows, self._converters)))
        return list(map(self._model_of, rows)) if self._compiler.query.default_cols else rows

    def _run(self, values: Sequence[Any], result: Callable[[Any], Row]) -> Row | None:
        if not self._text:
            return None
        connection = connections[DEFAULT_DB_ALIAS]
        spelt = [
            field.get_db_prep_value(each, connection) if (field := _SPELT.get(type(each))) else each
            for each in values
        ]
        with connection.cursor() as cursor:
            cursor.execute(
                self._text, [spelt[p.index] if type(p) is _Slot else p for p in self._params]
            )
            return result(cursor)

    @cached_property
    def _converters(self) -> Any:
        return self._compiler.get_converters([column for column, *_ in self._compiler.select])

    @cached_property
    def _model_of(self) -> Callable[[Sequence[Any]], models.Model]:
        shape, select = self._compiler.klass_info, self._compiler.select
        own = shape["select_fields"]
        names = [select[index][0].target.attname for index in own]
        # The stubs describe a later Django, where this has a fourth argument.
        related = get_related_populators(shape, select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]

        def model_of(row: Sequence[Any]) -> models.Model:
            found: models.Model = shape["model"].from_db(
                DEFAULT_DB_ALIAS, names, row[own[0] : own[-1] + 1]
            )
            for each in related:
                each.populate(row, found)
            return found

        return model_of


def _prepared(
    build: Callable[..., sql.Query], run: Callable[[_Statement, Sequence[Any]], Row]
) -> Callable[..., Row]:
    statements: dict[tuple[object, ...], _Statement] = {}

    def call(*arguments: Any) -> Row:
        values = list(map(_values_in, arguments))
        # Keyed by the kind of database too, since one process may move from one to the other.
        shape = (connections[DEFAULT_DB_ALIAS].vendor, *map(len, values))
        if shape not in statements:
            statements[shape] = _Statement(build(*_slots_for(arguments)))
        return run(statements[shape], list(chain(*values)))

    return call


def _slots_for(arguments: Sequence[Any]) -> Iterator[Any]:
    slots = map(_Slot, count())
    for each in arguments:
        own = [next(slots) for _ in _values_in(each)]
        yield own if type(each) is list else next(iter(own), None)


def _values_in(argument: Any) -> list[Any]:
    return argument if type(argument) is list else [] if argument is None else [argument]
