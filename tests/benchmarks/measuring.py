"""What the benchmarks share: a database, a stopwatch and the verdict."""

import os
import sqlite3
import sys
import time
from contextlib import closing

import django
from django.core.management import call_command
from django.db import connection

# Names an SQLite file that has had the migrations, which would take each benchmark seconds.
EMPTY_DATABASE = "BENCH_EMPTY_DATABASE"


def open_database():
    """An empty SQLite database in a temporary folder, with the product's own settings."""
    os.environ.pop("DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    migrate()


def migrate():
    if connection.vendor == "sqlite" and (file := os.environ.get(EMPTY_DATABASE)):
        connection.ensure_connection()
        with closing(sqlite3.connect(file)) as empty:
            empty.backup(connection.connection)
    call_command("migrate", run_syncdb=True, verbosity=0)


def settle():
    """As a server does once it has started. Else a full collection lands on some one sample."""
    from config.runner.tasks import spare_the_collector
    from config.runner.web import load_views

    load_views()
    spare_the_collector()


def seconds(call, *arguments, **named):
    """How long the call takes, and what it returns."""
    start = time.perf_counter()
    result = call(*arguments, **named)
    return time.perf_counter() - start, result


def cpu_seconds(call, *arguments):
    """The same in this process's processor time."""
    start = time.process_time()
    result = call(*arguments)
    return time.process_time() - start, result


def report(title, rows, verdict, *, met):
    print(f"\n{title}")
    for label, figure in rows.items():
        print(f"  {label:<44}{figure:>12}")
    print(f"  {verdict}: {'met' if met else 'MISSED'}")
    sys.exit(0 if met else 1)
