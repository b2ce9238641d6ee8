"""The little that SQLite and PostgreSQL must be asked in different words."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import AutoField, Model

_SEQUENCE = "pg_get_serial_sequence(%s, %s)"


@contextmanager
def one_moment() -> Iterator[None]:
    """Every read sees the database as the first one did, and no writer has to wait."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
        else:
            # Our atomic blocks begin by taking the write lock.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.rollback()


def last_id(model: type[Model]) -> int | None:
    table, key = model._meta.db_table, model._meta.pk
    if not isinstance(key, AutoField):
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"SELECT pg_sequence_last_value({_SEQUENCE})", [table, key.column])
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        return cursor.fetchone()[0] or None


def set_last_id(model: type[Model], last: int) -> None:
    table, key = model._meta.db_table, model._meta.pk
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"SELECT setval({_SEQUENCE}, %s)", [table, key.column, last])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])


def drop(table: str) -> None:
    with connection.cursor() as cursor:
        cascade = "CASCADE" if connection.vendor == "postgresql" else ""
        cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)} {cascade}")
