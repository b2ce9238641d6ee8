"""The counts that all processes add to: in Redis while it answers, or else in the database."""

import logging
import time
from dataclasses import dataclass
from datetime import timedelta
from functools import cache

import redis
from django.conf import settings
from django.db import transaction
from django.utils import timezone
from redis.backoff import NoBackoff
from redis.retry import Retry

from games.models import RateCount

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 0.1
REST_SECONDS = 30


@dataclass
class _Link:
    client: redis.Redis
    rests_until: float = 0


def add(key: str, amount: int, seconds: int) -> tuple[int, float]:
    """The new total, and the seconds left of the period that its first addition began."""
    if settings.REDIS_URL and time.time() >= (link := _link(settings.REDIS_URL)).rests_until:
        try:
            return _add_in_redis(link.client, f"{settings.REDIS_PREFIX}rate:{key}", amount, seconds)
        except redis.RedisError as error:
            link.rests_until = time.time() + REST_SECONDS
            logger.warning("Rates are counted in the database for a while. Redis: %s", error)
    return _add_in_database(key, amount, seconds)


@cache
def _link(url: str) -> _Link:
    patience = {"socket_timeout": PATIENCE_SECONDS, "socket_connect_timeout": PATIENCE_SECONDS}
    return _Link(redis.Redis.from_url(url, retry=Retry(NoBackoff(), 0), **patience))


def _add_in_redis(client: redis.Redis, key: str, amount: int, seconds: int) -> tuple[int, float]:
    with client.pipeline() as steps:
        steps.set(key, 0, ex=seconds, nx=True)
        steps.incrby(key, amount)
        steps.pttl(key)
        _, total, milliseconds = steps.execute()
    return total, milliseconds / 1000


@transaction.atomic
def _add_in_database(key: str, amount: int, seconds: int) -> tuple[int, float]:
    now = timezone.now()
    row, _ = RateCount.objects.select_for_update().get_or_create(key=key, defaults={"ends_at": now})
    if row.ends_at <= now:
        row.total, row.ends_at = 0, now + timedelta(seconds=seconds)
    row.total += amount
    row.save()
    return row.total, (row.ends_at - now).total_seconds()
