"""Every door stores a mail before it acknowledges it."""

from collections.abc import Sequence

from django.dispatch import Signal

from games.text import one_line
from notifications.models import IncomingMail

mail_received = Signal()


def receive(raw: bytes, sender: str | None = None, recipients: Sequence[str] = ()) -> IncomingMail:
    mail = IncomingMail.objects.create(
        raw=raw,
        envelope_sender=sender and one_line(sender),
        envelope_recipients=[one_line(recipient) for recipient in recipients],
    )
    mail_received.send(None)
    return mail
