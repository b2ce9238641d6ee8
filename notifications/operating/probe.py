"""A mail sent round the loop as a reply would travel, one step at a time."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone

from notifications import addressing
from notifications.faults import MailFault, Step
from notifications.incoming.doors.imap import opened
from notifications.incoming.doors.polling import fetch_now
from notifications.incoming.reading import Kind, Reading, read
from notifications.models import IncomingMail, new_token
from notifications.outgoing.courier import Courier

_PAUSE_SECONDS = 1


def go_round(patience: float) -> Iterator[tuple[Step, str]]:
    """Yields each step that worked, and raises MailFault at the first that does not."""
    token, last = new_token(), IncomingMail.objects.order_by("pk").values_list("pk").last()
    if settings.IMAP:
        with opened(settings.IMAP):
            yield Step.FOLDER, f"logged in by IMAP, and opened {settings.IMAP}"
    with closing(Courier()) as courier:
        courier.open()
        if not settings.MAIL_PROVIDER:
            yield from _smtp_steps()
        courier.carry(_probe(token))
    yield Step.SEND, f"a mail to {addressing.reply_address('TOKEN')} was accepted"
    mail, reading = _await(lambda: _arrival(token, after=last[0] if last else 0), patience)
    if reading.kind in (Kind.HARD_BOUNCE, Kind.SOFT_BOUNCE):
        raise MailFault(Step.ARRIVE, "The mail bounced.")
    yield Step.ARRIVE, f"it came in by {mail.get_door_display()}"
    if token not in reading.address_tokens:
        raise MailFault(Step.TOKEN, "The token was taken out of the address on the way.")
    yield Step.TOKEN, "found in the address"


def _smtp_steps() -> Iterator[tuple[Step, str]]:
    secure = settings.EMAIL_USE_TLS or settings.EMAIL_USE_SSL
    logs_in = settings.EMAIL_HOST_USER and settings.EMAIL_HOST_PASSWORD
    yield Step.CONNECT, f"SMTP to {settings.EMAIL_HOST}, port {settings.EMAIL_PORT}"
    yield Step.TLS, "the certificate is valid" if secure else "not asked for"
    yield Step.LOGIN, f"as {settings.EMAIL_HOST_USER}" if logs_in else "not asked for"


def _probe(token: str) -> EmailMessage:
    return EmailMessage(
        subject=f"Glacier Post checks its mail [{token}]",
        body=f"Sent by check-mail at {timezone.now():%Y-%m-%d %H:%M} UTC. It can be deleted.",
        from_email=settings.SERVICE_ADDRESS,
        to=[addressing.reply_address(token)],
        # So that a running service stores it and does not answer.
        headers={
            "Auto-Submitted": "auto-generated",
            "Message-ID": f"<{token}@{addressing.domain()}>",
        },
    )


Arrival = tuple[IncomingMail, Reading]


def _await(look: Callable[[], Arrival | None], patience: float) -> Arrival:
    deadline = time.monotonic() + patience
    while not (found := look()):
        if time.monotonic() > deadline:
            raise MailFault(Step.ARRIVE, f"Nothing came back within {patience:g} seconds.")
        time.sleep(_PAUSE_SECONDS)
    return found


def _arrival(token: str, after: int) -> Arrival | None:
    fetch_now()
    for mail in IncomingMail.objects.filter(pk__gt=after).iterator(chunk_size=1):
        if token.encode() in (raw := bytes(mail.raw)).lower():
            recipients = mail.envelope_recipients
            return mail, read(raw, is_command=lambda _: False, envelope_recipients=recipients)
    return None
