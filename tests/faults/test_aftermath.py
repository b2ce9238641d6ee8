"""Waiting for the service to catch up gives a returned letter one mail, and excuses nothing."""

import pytest

from . import aftermath
from .records import Job
from .stage.stores import SQLite

RETURNED = Job("notifications_letter", 1, "came back: 550 Sending rate limit exceeded")
STUCK = Job("games_notice", 2, "")


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setattr(aftermath, "QUIET_SECONDS", 0.1)
    (tmp_path / "empty.sqlite3").touch()
    store = SQLite(tmp_path)
    for table in aftermath._UNSETTLED:
        run(store, f"CREATE TABLE {table} (id, error, due_at, stage, polled_at)")
    run(store, f"INSERT INTO {RETURNED.table} (id, error) VALUES (?, ?)", 1, RETURNED.error)
    return store


def run(store, statement, *values):
    with store.connect() as database:
        database.execute(statement, values)


def test_a_returned_letter_is_settled_once_a_mail_clears_it(store):
    def mail_leaves():
        run(store, f"UPDATE {RETURNED.table} SET error = ''")

    assert aftermath.settle(store, mail_leaves) == []


def test_one_that_outlasts_that_mail_is_left(store):
    mails = []
    assert aftermath.settle(store, lambda: mails.append("sent")) == [RETURNED]
    assert mails == ["sent"]


def test_no_mail_wakes_the_workers_for_a_job_that_they_forgot(store):
    run(store, f"INSERT INTO {STUCK.table} (id, error, due_at) VALUES (2, '', '2000-01-01')")
    assert aftermath.settle(store, pytest.fail) == [STUCK, RETURNED]
