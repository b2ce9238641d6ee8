"""The database as a whole, so that a test meets tables that it has never heard of."""

import json

from django.db import connection


def every_value():
    """(table, column, text) for each value that is text, JSON or bytes."""
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            columns = [each[0] for each in cursor.description]
            for row in cursor.fetchall():
                for column, value in zip(columns, row, strict=True):
                    if text := _as_text(value):
                        yield table, column, text


def _as_text(value):
    match value:
        case bytes() | memoryview():
            return bytes(value).decode(errors="replace")
        case dict() | list():
            return json.dumps(value, ensure_ascii=False)
        case str():
            return value
