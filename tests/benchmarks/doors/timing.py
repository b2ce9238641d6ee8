"""Timing one door in this process, beside a bare DRF view."""

import cProfile
import pstats
import time
from collections import Counter
from collections.abc import Callable
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from statistics import median

from django.apps import apps
from django.core.cache import caches
from django.db import connection
from django.test import Client
from django.test.client import ClientHandler

from games.errors import Refused
from games.log.timelines import load_timeline
from tests.caches import forget_games
from tests.games.audit.histories import another_server

from .verdict import Reading
from .visits import Visit

_BARE_EACH_TIME, _BARE_REMEMBERED = 3, 21
_OURS = r"/(config|engine|games|notifications)/"
_TRANSACTION_WORDS = ("SAVEPOINT", "RELEASE", "ROLLBACK", "BEGIN")


class Failure(Exception):
    """A door did not do what it was asked, so its time would mean nothing."""


@dataclass
class Door:
    call: Callable
    """Given a visit and a stopwatch, it returns the size of its answer."""
    arrangements: tuple = ()
    is_capped: bool = True
    exemption: str = ""
    is_query: bool = True


class Stopwatch:
    def __init__(self, profile=None):
        self.seconds, self.statements, self._profile = 0, Counter(), profile or nullcontext()

    @contextmanager
    def running(self):
        with connection.execute_wrapper(self._count), self._profile:
            start = time.process_time()
            yield
            self.seconds += time.process_time() - start

    def _count(self, execute, sql, *more):
        if not sql.startswith(_TRANSACTION_WORDS):
            self.statements[sql] += 1
        return execute(sql, *more)


class _BareHandler(ClientHandler):
    def get_response(self, request):
        request.urlconf = "tests.benchmarks.bare.urls"
        return super().get_response(request)


class Timer:
    """Whatever a door changes is rolled back, and so is the bare view's row."""

    def __init__(self, samples, *, profile=False):
        self._samples, self._profiles, self._bare = samples, profile, []
        self._client = Client()
        self._client.handler = _BareHandler(enforce_csrf_checks=False)
        self._counter = apps.get_model("bare", "Counter").objects.create().pk
        self.bare(_BARE_REMEMBERED)

    def bare(self, count=_BARE_EACH_TIME):
        """Of late, since the machine's speed drifts."""
        path = f"/api/v1/counters/{self._counter}/strokes"
        for _ in range(count):
            with another_server(), (watch := Stopwatch()).running():
                answer = self._client.post(path, {"text": "A stroke"}, "application/json")
            assert answer.status_code == 201, answer.text
            self._bare.append(watch.seconds)
        return median(self._bare[-_BARE_REMEMBERED:])

    @property
    def usual_bare(self):
        return median(self._bare)

    def read(self, door, club):
        """The first call finds the caches empty.

        Before each of the others the game moves on, so they are what a player meets after a move.
        """
        profile = cProfile.Profile(time.process_time) if self._profiles else None
        with another_server():
            club.rewind()
            forget_games()
            table, cold, _ = self._call(door, club)
            samples = []
            for _ in range(1 if door.exemption else self._samples):
                if table:
                    # What this process kept of a call that was rolled back is of no game.
                    load_timeline(table.id)
                    table.move_on()
                samples.append(self._call(door, club, profile)[1:])
        if profile:
            pstats.Stats(profile).sort_stats("cumulative").print_stats(_OURS, 60)
        counts = [watch.statements for watch, _ in samples]
        return Reading(
            seconds=median(watch.seconds for watch, _ in samples),
            cold=cold.seconds,
            bare=self.bare(),
            statements=max(each.total() for each in counts),
            repeats=max(max(each.values(), default=0) for each in counts),
            size=median(size for _, size in samples),
            is_capped=door.is_capped,
            exemption=door.exemption,
            is_query=door.is_query,
        )

    def _call(self, door, club, profile=None):
        caches["rates"].clear()
        with another_server():
            visit, watch = Visit(club), Stopwatch(profile)
            try:
                for arrange in door.arrangements:
                    arrange(visit)
            except Refused as refusal:
                raise Failure(f"it could not be prepared: {refusal}") from refusal
            size = door.call(visit, watch)
            return visit.table, watch, visit.job or size
