"""The threads of one process take turns at writing to SQLite."""

import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from unittest.mock import Mock

import pytest
from django.db import IntegrityError, OperationalError
from django.db.utils import ConnectionHandler

ROUNDS = 40


@pytest.fixture
def connect(tmp_path, django_db_blocker):
    @contextmanager
    def connected(timeout=30):
        config = {
            "ENGINE": "config.database.sqlite3",
            "NAME": tmp_path / "file.sqlite3",
            "OPTIONS": {"timeout": timeout, "init_command": "PRAGMA journal_mode=WAL"},
        }
        with closing(ConnectionHandler({"default": config})["default"]) as database:
            yield database

    with django_db_blocker.unblock():
        with connected() as database:
            run(database, "CREATE TABLE marks (number INTEGER PRIMARY KEY, name TEXT UNIQUE)")
        yield connected


def run(database, text, *values):
    with database.cursor() as cursor:
        return cursor.execute(text, values).fetchall()


def mark(database, name):
    run(database, "INSERT INTO marks (name) VALUES (%s)", name)


def test_one_who_writes_without_pause_does_not_keep_another_out(connect):
    has_begun, is_served = threading.Event(), threading.Event()

    def write_on():
        with connect() as database:
            for number in range(ROUNDS):
                run(database, "BEGIN IMMEDIATE")
                mark(database, f"busy {number}")
                has_begun.set()
                if not is_served.is_set():
                    time.sleep(0.05)
                database.commit()

    with connect() as database, ThreadPoolExecutor() as pool:
        database.ensure_connection()
        busy = pool.submit(write_on)
        assert has_begun.wait(30)
        mark(database, "quiet")
        is_served.set()
        busy.result()
        ((place,),) = run(database, "SELECT number FROM marks WHERE name = 'quiet'")
    assert place <= ROUNDS // 4


def refused(database):
    with pytest.raises(IntegrityError):
        run(database, "INSERT OR ROLLBACK INTO marks (name) VALUES ('first')")


@pytest.mark.parametrize(
    "end",
    [
        lambda database: database.commit(),
        lambda database: database.rollback(),
        lambda database: database.close(),
        lambda database: run(database, "COMMIT"),
        refused,
    ],
)
def test_a_turn_lasts_until_its_transaction_ends_in_any_way(connect, end):
    with connect() as first, connect(timeout=0.01) as second:
        run(first, "BEGIN IMMEDIATE")
        mark(first, "first")
        with pytest.raises(OperationalError, match="database is locked"):
            mark(second, "early")
        assert run(second, "SELECT name FROM marks") == []
        end(first)
        mark(second, "second")
        assert ("second",) in run(second, "SELECT name FROM marks")


def test_a_turn_ends_with_a_commit_that_fails(connect, monkeypatch):
    with connect() as first, connect(timeout=0.01) as second:
        run(first, "BEGIN IMMEDIATE")
        monkeypatch.setattr(first, "_refuse_an_older_copy", Mock(side_effect=PermissionError))
        with pytest.raises(PermissionError):
            first.commit()
        first.connection.rollback()
        mark(second, "second")
        assert run(second, "SELECT name FROM marks") == [("second",)]


def test_one_who_only_reads_as_a_backup_does_takes_no_turn(connect):
    with connect() as reader, connect(timeout=0.01) as writer:
        run(reader, "BEGIN DEFERRED")
        assert run(reader, "SELECT name FROM marks") == []
        mark(writer, "meanwhile")
        assert run(reader, "SELECT name FROM marks") == []


def test_one_who_is_kept_out_by_another_process_gives_up_their_turn(connect, tmp_path):
    with connect(timeout=0.01) as first, connect(timeout=0.01) as second:
        with closing(sqlite3.connect(tmp_path / "file.sqlite3")) as outsider:
            outsider.execute("BEGIN IMMEDIATE")
            with pytest.raises(OperationalError, match="database is locked"):
                run(first, "BEGIN IMMEDIATE")
        mark(second, "second")
        assert run(first, "SELECT name FROM marks") == [("second",)]
