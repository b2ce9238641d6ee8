"""Counting in this process, which tells the others a batch at a time."""

import time
from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil
from threading import Lock

from django.utils.crypto import salted_hmac

from games.clocks.wording import length_in_words
from games.errors import TooOften

from . import sharing
from .allowed import Rate

_CALLERS_REMEMBERED = 20_000


@dataclass
class _Tally:
    ends: float = 0
    shared: int = 0
    """What all processes had reported, when this one last did."""
    unreported: int = 0
    lock: Lock = field(default_factory=Lock)


def count(rate: Rate, caller: str) -> None:
    """One more. Past the rate it raises, until the period that began with the first is over."""
    tally, now = _tally_of(rate, caller), time.time()
    with tally.lock:
        if now >= tally.ends:
            tally.ends, tally.shared, tally.unreported = now + rate.seconds, 0, 0
        if tally.shared + tally.unreported >= rate.most:
            raise _too_often(rate, tally.ends - now)
        tally.unreported += 1
        if tally.unreported < rate.batch:
            return
        batch, tally.unreported = tally.unreported, 0
    # Outside the lock: this may wait for a transaction whose thread is about to count.
    total, seconds_left = sharing.add(_key(rate, caller), batch, rate.seconds)
    with tally.lock:
        tally.ends, tally.shared = now + seconds_left, total
    if total > rate.most:
        raise _too_often(rate, seconds_left)


def forget_callers() -> None:
    _tally_of.cache_clear()


@lru_cache(_CALLERS_REMEMBERED)
def _tally_of(rate: Rate, caller: str) -> _Tally:
    return _Tally()


def _key(rate: Rate, caller: str) -> str:
    """It shows nobody's address or account."""
    return salted_hmac(rate.what, caller, algorithm="sha256").hexdigest()


def _too_often(rate: Rate, seconds_left: float) -> TooOften:
    wait = max(1, ceil(seconds_left) if seconds_left < 60 else 60 * ceil(seconds_left / 60))
    return TooOften(
        f"Too many {rate.what}: the limit is {rate.most:,} in {length_in_words(rate.seconds)}. "
        f"Try again in {length_in_words(wait)}.",
        seconds_left,
    )
