import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction

from games.log.triggers import remove_triggers
from tests.games.tables import log_of

COLUMNS = "game_id, seq, kind, body, hash"
FORGED = "SELECT game_id, seq, kind, 'forged', hash FROM games_event WHERE seq = 1"
OVERWRITES = {
    "sqlite": [
        f"INSERT OR REPLACE INTO games_event ({COLUMNS}) {FORGED}",
        f"REPLACE INTO games_event (id, {COLUMNS}) "
        "SELECT id, game_id, 9999, kind, body, hash FROM games_event WHERE seq = 1",
    ],
    "postgresql": ["TRUNCATE games_event", "TRUNCATE games_game CASCADE"],
}
CHANGES = [
    "UPDATE games_event SET body = 'forged' WHERE seq = 1",
    "DELETE FROM games_event WHERE seq = 1",
    "DELETE FROM games_event",
    f"INSERT INTO games_event ({COLUMNS}) {FORGED} "
    "ON CONFLICT (game_id, seq) DO UPDATE SET body = 'forged'",
    *OVERWRITES[connection.vendor],
]


def assert_refused(statement):
    refused = pytest.raises(IntegrityError, match="append-only")
    with refused, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(statement)


@pytest.mark.parametrize("statement", CHANGES)
def test_raw_sql_cannot_change_the_log(table, statement):
    before = log_of(table)
    # PostgreSQL would refuse TRUNCATE anyway while the test's own foreign keys wait to be checked.
    connection.check_constraints()
    assert_refused(statement)
    assert log_of(table) == before


@pytest.mark.django_db(transaction=True)
def test_migrating_puts_back_triggers_that_were_dropped(table):
    remove_triggers(connection)
    call_command("migrate", verbosity=0)
    assert_refused("DELETE FROM games_event")


@pytest.mark.django_db
def test_the_migrations_match_the_models():
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)
