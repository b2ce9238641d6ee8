"""The database itself keeps the log append-only."""

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper

TABLE = "games_event"
_MESSAGE = "the event log is append-only"

_INSTALL = {
    "sqlite": [
        *(
            f"CREATE TRIGGER IF NOT EXISTS event_no_{verb} BEFORE {verb} ON {TABLE} "
            f"BEGIN SELECT RAISE(ABORT, '{_MESSAGE}'); END"
            for verb in ("update", "delete")
        ),
        # REPLACE skips the delete trigger on a connection without recursive triggers.
        f"CREATE TRIGGER IF NOT EXISTS event_no_replace BEFORE INSERT ON {TABLE} "
        f"WHEN EXISTS (SELECT 1 FROM {TABLE} WHERE game_id = NEW.game_id AND seq = NEW.seq) "
        f"OR EXISTS (SELECT 1 FROM {TABLE} WHERE id = NEW.id) "
        f"BEGIN SELECT RAISE(ABORT, '{_MESSAGE}'); END",
    ],
    "postgresql": [
        "CREATE OR REPLACE FUNCTION refuse_event_change() RETURNS trigger LANGUAGE plpgsql AS "
        f"$$ BEGIN RAISE EXCEPTION '{_MESSAGE}' USING ERRCODE = 'restrict_violation'; END $$",
        "CREATE OR REPLACE TRIGGER event_append_only BEFORE UPDATE OR DELETE OR TRUNCATE "
        f"ON {TABLE} FOR EACH STATEMENT EXECUTE FUNCTION refuse_event_change()",
    ],
}
_REMOVE = {
    "sqlite": [
        f"DROP TRIGGER IF EXISTS event_no_{verb}" for verb in ("update", "delete", "replace")
    ],
    "postgresql": ["DROP FUNCTION IF EXISTS refuse_event_change CASCADE"],
}


def install_triggers(connection: BaseDatabaseWrapper) -> None:
    _run(connection, _INSTALL)


def remove_triggers(connection: BaseDatabaseWrapper) -> None:
    _run(connection, _REMOVE)


def _run(connection: BaseDatabaseWrapper, statements: dict[str, list[str]]) -> None:
    with connection.cursor() as cursor:
        for statement in statements[connection.vendor]:
            cursor.execute(statement)


def restore_triggers(using: str, **_: object) -> None:
    """Runs after every `migrate`, because SQLite drops triggers when it rebuilds a table."""
    connection = connections[using]
    if TABLE in connection.introspection.table_names():
        install_triggers(connection)
