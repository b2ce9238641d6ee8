"""Every door stores a mail before it acknowledges it."""

import hashlib
from collections.abc import Sequence
from datetime import datetime

from django.dispatch import Signal
from django.utils import timezone

from games.text import one_line
from notifications.models import Door, IncomingMail

mail_received = Signal()


def receive(
    raw: bytes,
    sender: str | None = None,
    recipients: Sequence[str] = (),
    door: Door = Door.INBOX,
) -> IncomingMail:
    mail = IncomingMail.objects.create(
        raw=raw,
        door=door,
        envelope_sender=sender and one_line(sender),
        envelope_recipients=[one_line(recipient) for recipient in recipients],
    )
    mail_received.send(None)
    return mail


def receive_once(raw: bytes, arrived: datetime, *, oversized: bool) -> bool:
    """Store a mail that stays in its mailbox, where it may be met again under any UID."""
    _, new = IncomingMail.objects.only("pk").get_or_create(
        mailbox_digest=hashlib.sha256(raw).hexdigest(),
        defaults={
            "raw": raw,
            "door": Door.IMAP,
            "oversized": oversized,
            "created_at": min(arrived, timezone.now()),
        },
    )
    if new:
        mail_received.send(None)
    return new
