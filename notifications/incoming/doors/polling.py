"""Take new mail from the mailbox: peek, store, mark as seen, and only then move past it."""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from games.background.jobs import work_off
from notifications.faults import MailFault
from notifications.incoming.reading import MAX_BYTES
from notifications.incoming.receiving import receive_once
from notifications.models import Mailbox

from .imap import Folder, opened
from .sorting import Whose, whose

logger = logging.getLogger(__name__)

# Counted back from the first poll, and from the last one before the server renumbers its mail.
LOOK_BACK = timedelta(days=2)


def poll() -> int:
    """The periodic look. Workers take turns at it, and pause longer after each failure."""
    return work_off(_our_mailbox(), _poll) if settings.IMAP else 0


def fetch_now() -> int:
    """Store all that has arrived, and count it. Raises MailFault if that could not be done."""
    if not settings.IMAP:
        return 0
    rows, begun = _our_mailbox(), timezone.now()
    with opened(settings.IMAP) as folder:
        _follow_renumbering(rows, folder.uid_validity)
        mailbox = rows.get()
        # Another poller may be ahead of us, or may have seen a later renumbering.
        rows = rows.filter(uid_validity=folder.uid_validity)
        last_uid = mailbox.last_uid if mailbox.uid_validity == folder.uid_validity else 0
        taken = 0
        for uid in folder.uids_after(last_uid, mailbox.since.date()):
            taken += _take(folder, uid)
            _move_past(rows, uid)
        _move_past(rows, folder.uid_next - 1)
    pause = timedelta(seconds=settings.IMAP_SECONDS / 2)
    rows.update(polled_at=begun, due_at=timezone.now() + pause, attempts=0, error="")
    return taken


def is_fetched_until(moment: datetime) -> bool:
    return not settings.IMAP or _our_mailbox().filter(polled_at__gte=moment).exists()


def _our_mailbox() -> QuerySet[Mailbox]:
    name = str(settings.IMAP)
    Mailbox.objects.get_or_create(name=name, defaults={"since": timezone.now() - LOOK_BACK})
    return Mailbox.objects.filter(name=name)


def _poll(mailbox: Mailbox) -> None:
    try:
        fetch_now()
    except MailFault as fault:
        logger.warning("The mailbox was not read (%s): %s", fault.step, fault)
        mailbox.fail(f"{fault.step}: {fault}")


def _follow_renumbering(rows: QuerySet[Mailbox], uid_validity: int) -> None:
    stale = rows.exclude(uid_validity=uid_validity)
    if known := stale.first():
        since = known.polled_at - LOOK_BACK if known.polled_at else known.since
        stale.update(uid_validity=uid_validity, last_uid=0, since=since)


def _move_past(rows: QuerySet[Mailbox], uid: int) -> None:
    rows.filter(last_uid__lt=uid).update(last_uid=uid)


def _take(folder: Folder, uid: int) -> bool:
    cover = folder.cover(uid)
    if cover is None or (owner := whose(cover.header)) is Whose.THEIRS:
        return False
    oversized = cover.size > MAX_BYTES
    raw = cover.header if oversized else folder.peek(uid)
    if not raw or (owner is Whose.BODY_TELLS and whose(raw) is not Whose.OURS):
        return False
    new = receive_once(raw, cover.arrived, oversized=oversized)
    folder.mark_seen(uid)
    return new
