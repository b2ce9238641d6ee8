"""Mail work that has failed, for the operator to see and try again."""

from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from games.background.jobs import Job, stuck
from games.models import Notice
from notifications.faults import presentable
from notifications.models import IncomingMail, Letter, Mailbox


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
        *((f"notice {each.pk} ({each.kind})", each) for each in stuck_notices()),
        *((f"letter {each.pk} ({each.kind}) to {each.address}", each) for each in stuck_letters()),
        *((f"incoming mail {each.pk}", each) for each in stuck_incoming()),
    ]
    return [
        Trouble(what, job.created_at, job.attempts, job.due_at, problem_of(job))
        for what, job in named
    ]


def retry() -> int:
    """Make it all due now, but for letters that are undeliverable."""
    groups = (
        _mailboxes(),
        stuck_notices(),
        stuck_letters().filter(undeliverable_at=None),
        stuck_incoming(),
    )
    return sum(jobs.update(due_at=timezone.now(), attempts=0) for jobs in groups)


def problem_of(job: Job) -> str:
    return presentable(job.error) or "No worker has taken it. Is the service running?"


def _mailboxes() -> QuerySet[Mailbox]:
    return Mailbox.objects.filter(stuck(), name=str(settings.IMAP))


def stuck_notices() -> QuerySet[Notice]:
    return Notice.objects.filter(stuck()).order_by("pk")


def stuck_letters() -> QuerySet[Letter]:
    return Letter.objects.filter(stuck()).defer("text", "html").order_by("pk")


def stuck_incoming() -> QuerySet[IncomingMail]:
    return IncomingMail.objects.filter(stuck(), outcome="").defer("raw").order_by("pk")
