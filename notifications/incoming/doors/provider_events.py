"""What a provider posts, as stored mail. An error here makes the provider post it again."""

from email import policy
from email.message import EmailMessage
from typing import Any

from anymail.signals import EventType, RejectReason, inbound, tracking
from django.db.models import Q
from django.dispatch import receiver

from notifications import addressing
from notifications.faults import presentable
from notifications.incoming.receiving import receive
from notifications.models import Door, Letter

# Folding a header again means parsing it, which a malformed one may not survive.
_AS_IT_CAME = policy.default.clone(refold_source="none", utf8=True)
_DEAD = (RejectReason.BOUNCED, RejectReason.INVALID)


@receiver(inbound)
def _store_mail(event: Any, **_: object) -> None:
    if (message := event.message) is not None:
        recipients = [message.envelope_recipient] if message.envelope_recipient else []
        raw = message.as_bytes(policy=_AS_IT_CAME)
        receive(raw, message.envelope_sender, recipients, Door.WEBHOOK)


@receiver(tracking)
def _store_bounce(event: Any, **_: object) -> None:
    if event.event_type in (EventType.BOUNCED, EventType.REJECTED) and event.message_id:
        same = Q(provider_id=str(event.message_id)) | Q(message_id=str(event.message_id))
        if letter := Letter.objects.filter(same).first():
            receive(_report(event, letter), "", [], Door.WEBHOOK)


def _report(event: Any, letter: Letter) -> bytes:
    """As a mail server would write it, so that one reader tells hard bounces from soft ones."""
    # The receiving server's own words come first, and outweigh the provider's verdict.
    verdict = "550" if event.reject_reason in _DEAD else ""
    reasons = (event.mta_response, event.description, verdict)
    report = EmailMessage()
    report["From"] = f"mailer-daemon@{addressing.domain()}"
    report["To"] = addressing.reply_address(letter.token)
    report.set_content("\n".join(presentable(str(reason)) for reason in reasons if reason))
    return report.as_bytes()
