"""Limits that are kept by counting stored rows."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any
from zlib import crc32

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from games.errors import LimitReached

DAY = timedelta(days=1)


def take_turns(names: Iterable[str]) -> None:
    """Wait for every transaction that counts under one of these names, and so see its rows."""
    # SQLite has one writer at a time. Locks on players' rows would cross those of other writers.
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            for lock in sorted({crc32(name.encode()) for name in names}):
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [lock])


def require_room_today(rows: QuerySet[Any], most: int, refusal: str) -> None:
    now = timezone.now()
    times = rows.filter(created_at__gt=now - DAY).values_list("created_at", flat=True)
    newest = list(times.order_by("-created_at")[:most])
    if len(newest) == most:
        raise LimitReached(refusal, (min(newest, default=now) + DAY - now).total_seconds())
