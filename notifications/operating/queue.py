"""Mail work that has failed, for the operator to see and try again."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.background.jobs import Job
from games.models import Notice
from notifications.faults import presentable
from notifications.models import IncomingMail, Letter, Mailbox

# Work that has been due this long has no worker.
OVERDUE = timedelta(minutes=5)


@dataclass(frozen=True)
class Trouble:
    what: str
    since: datetime
    attempts: int
    next_try: datetime | None
    error: str


def troubles() -> list[Trouble]:
    named: list[tuple[str, Job]] = [
        *((f"mailbox {each.name}", each) for each in _mailboxes()),
        *((f"notice {each.pk} ({each.kind})", each) for each in _notices()),
        *((f"letter {each.pk} ({each.kind}) to {each.address}", each) for each in _letters()),
        *((f"incoming mail {each.pk}", each) for each in _incoming()),
    ]
    idle = "No worker has taken it. Is the service running?"
    return [
        Trouble(what, job.created_at, job.attempts, job.due_at, presentable(job.error) or idle)
        for what, job in named
    ]


def retry() -> int:
    """Make it all due now, but for letters that are undeliverable."""
    groups = (_mailboxes(), _notices(), _letters().filter(undeliverable_at=None), _incoming())
    return sum(jobs.update(due_at=timezone.now(), attempts=0) for jobs in groups)


def _stuck() -> Q:
    return ~Q(error="") | Q(due_at__lt=timezone.now() - OVERDUE)


def _mailboxes() -> QuerySet[Mailbox]:
    return Mailbox.objects.filter(_stuck(), name=str(settings.IMAP))


def _notices() -> QuerySet[Notice]:
    return Notice.objects.filter(_stuck()).order_by("pk")


def _letters() -> QuerySet[Letter]:
    return Letter.objects.filter(_stuck()).defer("text", "html").order_by("pk")


def _incoming() -> QuerySet[IncomingMail]:
    return IncomingMail.objects.filter(_stuck(), outcome="").defer("raw").order_by("pk")
