"""In a mailbox that we share with its owner, tell our mail from theirs."""

import logging
from enum import Enum, auto

from django.conf import settings

from notifications import addressing
from notifications.incoming.matching import letter_answered
from notifications.incoming.reading import Kind, Reading, read, tokens
from notifications.incoming.reading.headers import headers_of
from notifications.models import Letter

logger = logging.getLogger(__name__)


class Whose(Enum):
    OURS = auto()
    THEIRS = auto()
    BODY_TELLS = auto()
    """A bounce: a server that rewrites our return path sends it to the owner's own address."""


def whose(raw: bytes) -> Whose:
    """`raw` is a whole mail, or its header alone."""
    try:
        reading = read(raw, is_command=lambda _: False)
    except Exception:
        # If it may be ours it is stored, so that the operator sees it and the next is not held up.
        logger.exception("A mail in the mailbox could not be read")
        name = settings.SERVICE_ADDRESS.rpartition("@")[0]
        return Whose.OURS if name.encode() in raw.lower() else Whose.THEIRS
    bounce = reading.kind in (Kind.HARD_BOUNCE, Kind.SOFT_BOUNCE)
    if not bounce and _is_a_letter(raw, reading):
        return Whose.THEIRS
    if any(map(_is_our_address, reading.recipients)) or letter_answered(reading):
        return Whose.OURS
    return Whose.BODY_TELLS if bounce else Whose.THEIRS


def _is_a_letter(raw: bytes, reading: Reading) -> bool:
    """One that we sent to the owner, who plays too. Servers may rewrite From and Message-ID."""
    if Letter.objects.filter(message_id=reading.message_id).exists():
        return True
    reply_to = tokens.in_addresses(headers_of(raw).first("reply-to"))
    return reading.kind is Kind.AUTO_REPLY and Letter.objects.filter(token__in=reply_to).exists()


def _is_our_address(address: str) -> bool:
    return addressing.is_ours(address) and address.endswith(f"@{addressing.domain()}")
