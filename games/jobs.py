"""Background work. The database is the only queue, so a crash loses nothing."""

import heapq
import logging
import math
import random
import threading
import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from operator import attrgetter, itemgetter
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from django.conf import settings
from django.db import InterfaceError, InternalError, OperationalError, models, transaction
from django.dispatch import Signal
from django.utils import timezone

from . import stopping
from .masking import storable

# The database is down, full, read-only or deadlocked. Whatever was being done is not to blame.
DATABASE_OUTAGE = (OperationalError, InterfaceError, InternalError)
# What a client is told to wait.
RETRY_SECONDS = 5
logger = logging.getLogger(__name__)
LONGEST_PAUSE = timedelta(minutes=10)
# Work that has been due this long has no worker.
OVERDUE = timedelta(minutes=5)
# A table that keeps its finished jobs has an index of these.
UNSETTLED = ~models.Q(error="") | models.Q(due_at__isnull=False)
# Enough that workers who race for the oldest row each find another.
_CANDIDATES = 10
# Of a long queue, so many jobs are looked at again for each step.
_SHORTLISTED = 100
_LONG = 2 * _SHORTLISTED
# A shortlist lasts a second, or so many times as long as it took to make.
_SHORTLIST_SECONDS = 1
_USE_TO_MAKING = 20
# Whoever had a job done this recently lets all the others go first.
_REST_SECONDS = 1
MOST_UNFINISHED = 5
_SET_ASIDE_FOR = timedelta(hours=1)
# The share of the time that spare-time work may take while other work waits.
_SHARE_WHEN_BUSY = 0.05
_PAUSE_SECONDS = 0.05
# A woken task does all that is due, so wake-ups this close together are sent as one.
_WAKE_SECONDS = 0.05

# Sent with `task`, its name, for the one-process runner to hear when there is no broker.
task_woken = Signal()


class Job(models.Model):
    """Due while `due_at` has passed; done or given up once it is null."""

    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    attempts = models.PositiveIntegerField(default=0)
    # Tries in a row that came to no end, because their worker died.
    unfinished = models.PositiveSmallIntegerField(default=0, db_default=0)
    error = models.TextField(blank=True)

    class Meta:
        abstract = True

    def change(self, **fields: object) -> bool:
        """Write only these fields, and say whether the row is still there."""
        for name, value in fields.items():
            setattr(self, name, value)
        return bool(type(self)._default_manager.filter(pk=self.pk).update(**fields))

    def fail(self, error: str) -> None:
        """It is tried again after a pause, however often this happens."""
        pause = min(timedelta(seconds=2 ** min(self.attempts, 20)), LONGEST_PAUSE)
        self.change_unless_done(error=error, due_at=timezone.now() + pause)

    def crash(self, error: str) -> None:
        """A failure for which the job itself may be to blame."""
        self.fail(error)

    def set_aside(self, error: str) -> None:
        """It gets one more try after a long pause, in case it was not to blame."""
        due_at = timezone.now() + _SET_ASIDE_FOR
        self.change_unless_done(error=error, due_at=due_at, unfinished=MOST_UNFINISHED - 1)

    def change_unless_done(self, **fields: object) -> bool:
        """Leaves a finished job alone: another worker may have done it after our lease ran out."""
        undone = type(self)._default_manager.filter(pk=self.pk, due_at__isnull=False)
        return bool(undone.update(**fields))


def stuck() -> models.Q:
    return UNSETTLED & (~models.Q(error="") | models.Q(due_at__lt=timezone.now() - OVERDUE))


J = TypeVar("J", bound=Job)


class Sorted(NamedTuple):
    rank: int
    owners: tuple[Hashable, ...]
    """The chief one is first."""
    groups: tuple[Hashable, ...] = ()
    """Such as a domain. They take turns too, but do not rest after a job as its owners do."""


@dataclass(frozen=True, order=True)
class QueuePlace:
    """A due job's place in its queue. The least goes first."""

    was_just_served: bool
    rank: int
    served_at: tuple[float, ...]
    place: int
    pk: int
    owners: tuple[Hashable, ...]

    def goes_before(self, other: "QueuePlace") -> bool:
        """Compares jobs from two queues that one worker serves."""
        if self.owners[0] == other.owners[0]:
            return self.rank < other.rank
        return (self.was_just_served, self.rank) < (other.was_just_served, other.rank)


Row = tuple[Any, ...]
"""A job's id, and then its columns."""


@dataclass(frozen=True)
class _Shortlist:
    """The best jobs of a long queue, so that it need not be read whole for every step."""

    pks: frozenset[int]
    newest: int
    left_out: frozenset[Row]
    """The columns of the other jobs. A newer job with the same must not pass those."""
    good_until: float

    def admits(self, row: Row) -> bool:
        return row[0] in self.pks or row[1:] not in self.left_out


def by_owner(*owners: Hashable) -> Sorted:
    """For a queue whose jobs all have one rank."""
    return Sorted(0, owners)


class Queue(Generic[J]):
    """The due jobs of one table, done in turns between their owners, such as games.

    `sort` is given a job's `columns`. It returns None if the job must wait. By default all have one
    owner, and the oldest goes first. However long the queue is, every due job is ranked.
    """

    def __init__(
        self,
        jobs: models.QuerySet[J],
        do: Callable[[J], None],
        columns: Sequence[str] = (),
        sort: Callable[..., Sorted | None] = lambda: by_owner(None),
    ) -> None:
        self._jobs, self._do, self._columns, self._sort = jobs, do, columns, sort
        self._served_at: dict[Hashable, float] = {}
        self._shortlist: _Shortlist | None = None
        self.done = 0

    def turns(self) -> list[QueuePlace]:
        """The places of the few due jobs that should be done next, in order."""
        now = timezone.now()
        if not self._columns:
            return self._placed(self._due(now)[:_CANDIDATES])
        return heapq.nsmallest(_CANDIDATES, self._shortlisted(now) or self._surveyed(now))

    def _due(self, now: datetime) -> "models.QuerySet[J, Row]":
        due = self._jobs.filter(due_at__lte=now).order_by("due_at", "pk")
        return due.values_list("pk", *self._columns)

    def _all_due(self, now: datetime) -> Iterable[Row]:
        return self._due(now)

    def _shortlisted(self, now: datetime) -> list[QueuePlace]:
        """Those on the shortlist and those made since. Empty if it is time for a new list."""
        listed = self._shortlist
        if not listed or time.monotonic() > listed.good_until:
            return []
        wanted = models.Q(pk__in=listed.pks) | models.Q(pk__gt=listed.newest)
        rows = list(self._due(now).filter(wanted)[:_LONG])
        places = self._placed(filter(listed.admits, rows))
        is_of_use = len(rows) < _LONG and any(place.pk in listed.pks for place in places)
        return places if is_of_use else []

    def _surveyed(self, now: datetime) -> list[QueuePlace]:
        """All the due jobs, or the new shortlist if they are many."""
        begun, self._shortlist = time.monotonic(), None
        columns = {row[0]: row[1:] for row in self._all_due(now)}
        places = self._placed((pk, *values) for pk, values in columns.items())
        if len(columns) < _LONG:
            return places
        # Every owner's first job comes before anybody's second.
        ahead, rounds = Counter[Hashable](), []
        for place in sorted(places, key=attrgetter("was_just_served", "rank", "served_at")):
            rounds.append((ahead[place.owners[0]], place))
            ahead[place.owners[0]] += 1
        best = [place for _, place in heapq.nsmallest(_SHORTLISTED, rounds, key=itemgetter(0))]
        pks, made = frozenset(place.pk for place in best), time.monotonic()
        self._shortlist = _Shortlist(
            pks,
            newest=max(columns),
            left_out=frozenset(values for pk, values in columns.items() if pk not in pks),
            good_until=made + max(_SHORTLIST_SECONDS, _USE_TO_MAKING * (made - begun)),
        )
        return best

    def _placed(self, rows: Iterable[Row]) -> list[QueuePlace]:
        """Of those that need not wait. The rows come oldest first."""
        places, rested = [], time.monotonic() - _REST_SECONDS
        for place, (pk, *values) in enumerate(rows):
            if found := self._sort(*values):
                owners = found.owners + found.groups
                served = tuple(self._served_at.get(owner, -math.inf) for owner in owners)
                is_recent = max(served[: len(found.owners)]) > rested
                places.append(QueuePlace(is_recent, found.rank, served, place, pk, owners))
        return places

    def do_first(self, turns: Sequence[QueuePlace]) -> None:
        """Does the first of these jobs that no other worker has taken. It logs a failure."""
        for turn in turns:
            now = timezone.now()
            if job := self._lease(turn.pk, now, now + timedelta(seconds=settings.LEASE_SECONDS)):
                self._try(job)
                self._served_at |= dict.fromkeys(turn.owners, time.monotonic())
                self.done += 1
                return

    def run(self) -> int:
        """Do every job that is due, and count them."""
        while not stopping.is_set() and (turns := self.turns()):
            self.do_first(turns)
        return self.done

    def _lease(self, pk: int, now: datetime, until: datetime) -> J | None:
        """Move its due time on. If we die, it comes due again."""
        row = self._jobs.filter(pk=pk)
        won = row.filter(due_at__lte=now).update(
            due_at=until,
            attempts=models.F("attempts") + 1,
            unfinished=models.F("unfinished") + 1,
        )
        return row.first() if won else None

    def _try(self, job: J) -> None:
        if job.unfinished > MOST_UNFINISHED:
            logger.error("%s %s is set aside", job._meta.verbose_name, job.pk)
            job.set_aside(
                f"Set aside: its worker died or hung in {MOST_UNFINISHED} tries in a row."
            )
            return
        # A random lease parts it from the jobs that died with it, so that only the culprit dies.
        if job.unfinished > 2:
            lease = settings.LEASE_SECONDS * (1 + random.random())
            job.due_at = timezone.now() + timedelta(seconds=lease)
            job.change_unless_done(due_at=job.due_at)
        logger.debug("Taking %s %s, attempt %s", job._meta.verbose_name, job.pk, job.attempts)
        with noting_failure(job):
            self._do(job)
        # To spare a statement, a count of one is left until the job is tried again.
        if job.unfinished > 1:
            self._jobs.filter(pk=job.pk).update(unfinished=0)


@contextmanager
def noting_failure(job: Job) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        logger.exception("%s %s failed", job._meta.verbose_name, job.pk)
        note = job.fail if isinstance(error, DATABASE_OUTAGE) else job.crash
        note(storable(f"{type(error).__name__}: {error}"))


class SpareTime:
    """Paces work that nobody waits for, and that would slow other work in the same process."""

    def __init__(self, queue: Queue[Any], is_busy: Callable[[], bool]) -> None:
        self._queue, self._is_busy = queue, is_busy
        self._resting_until = 0.0

    def step(self) -> bool:
        """Does a job, or waits a moment while it rests after the last. False if none is due."""
        if time.monotonic() < self._resting_until:
            stopping.wait(_PAUSE_SECONDS)
            return True
        if not (turns := self._queue.turns()):
            return False
        was_busy, begun = self._is_busy(), time.monotonic()
        self._queue.do_first(turns)
        # With nothing left, a rest would only keep the next job waiting.
        if (was_busy or self._is_busy()) and self._queue.turns():
            self._resting_until = begun + (time.monotonic() - begun) / _SHARE_WHEN_BUSY
        return True


def run_due_jobs(jobs: models.QuerySet[J], do: Callable[[J], None]) -> int:
    return Queue(jobs, do).run()


class Task(Protocol):
    name: str

    @property
    def delay(self) -> Callable[[], Any]: ...


def wake(task: Task, owner: Hashable = None) -> None:
    """The wake-up of an `owner` who has been quiet does not wait for those of the busy."""
    transaction.on_commit(lambda: _send(task, owner))


_waking = threading.Lock()
# When each task's latest wake-up left this process, or will leave it.
_woken_at: dict[str, float] = {}
# When a task was last asked for by each owner who is not quiet, the earliest first.
_asked_at = OrderedDict[Hashable, float]()


def _send(task: Task, owner: Hashable = None) -> None:
    """Some wake-up always leaves after the commit, though it may serve other commits too."""
    if not settings.REDIS_URL:
        task_woken.send(None, task=task.name)
        return
    with _waking:
        now, last = time.monotonic(), _woken_at.get(task.name, -math.inf)
        if owner and _was_quiet((task.name, owner), now):
            due = now
        elif last > now:
            return
        else:
            _woken_at[task.name] = due = max(now, last + _WAKE_SECONDS)
    if due > now:
        threading.Timer(due - now, _publish, [task]).start()
    else:
        _publish(task)


def _was_quiet(asker: Hashable, now: float) -> bool:
    while _asked_at and next(iter(_asked_at.values())) < now - _REST_SECONDS:
        _asked_at.popitem(last=False)
    was_quiet = _asked_at.pop(asker, None) is None
    _asked_at[asker] = now
    return was_quiet


def _publish(task: Task) -> None:
    try:
        task.delay()
    except Exception as error:  # The work is committed, so no broker fault may reach the caller.
        logger.warning("Could not wake %s, which waits for the sweep: %s", task.name, error)
