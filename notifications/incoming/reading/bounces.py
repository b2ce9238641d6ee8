"""Read a bounce: whether the address is dead, and which of our mails came back."""

import re
from collections.abc import Sequence
from email.message import EmailMessage

from .headers import Headers
from .mime import children

STATUS_TYPES = {"message/delivery-status", "message/global-delivery-status"}  # RFC 3464, 6533

# A report gives its reason and the returned header first.
_READ_LENGTH = 100_000
_RETURNED_COPY = re.compile(r"^(?:received|return-path|from|dkim-signature):", re.I | re.M)
# The guards keep out the pieces of IP addresses, queue ids and sizes.
_STATUS = re.compile(r"(?<![\w.])[245]\.[0-7]\.\d{1,3}(?!\.?\d)")
_REPLY_CODE = re.compile(r"(?<![\w.,/-])[45][0-7]\d(?=[\s:-]|$)(?! (?:bytes|[kM]B|seconds))")
# A full mailbox or system, a mail too large, its content, or a policy (RFC 3463 3).
_LIVE_STATUS = re.compile(r"5\.(?:2\.[23]|3\.[14]|[67]\.\d+)|552")
_DEAD_STATUS = re.compile(r"5\.1\.(?:[1236]|10)")
# Many servers give a catch-all code such as 5.0.0 or 550, and the reason only in words.
_LIVE_REASON = re.compile(
    r"quota|\bfull\b(?! (?:message|header|text))|storage|too (?:large|big|many)|rate limit|spam"
    r"|polic(?:y|ies)|blocked|(?:block|black|deny) ?list|reputation|\b(?:dmarc|dkim|spf|rbl)\b",
    re.IGNORECASE,
)


def is_hard(parts: Sequence[EmailMessage]) -> bool:
    """Whether the report says that the address will never take mail."""
    reports = [part for part in parts if part.get_content_type() in STATUS_TYPES]
    recipients = [Headers(_source(block)) for report in reports for block in children(report)]
    if stated := [fields for fields in recipients if fields.values("status")]:
        return any(map(_has_failed_for_good, stated))
    notices = [part for part in parts if part.get_content_type() in ("text/plain", "text/html")]
    notice = _RETURNED_COPY.split(_payload(notices[0]), maxsplit=1)[0] if notices else ""
    return _names_dead_address(notice)


def returned_text(message: EmailMessage) -> str:
    """All that a bounce holds, since many paste our mail into their text."""
    parts = [_payload(message)]
    parts += (_source(part) for part in message.walk() if part is not message)
    return "\n".join(parts)[: 10 * _READ_LENGTH]


def _has_failed_for_good(fields: Headers) -> bool:
    if not (fields.first("action").lower() or "failed").startswith("failed"):
        return False
    status = fields.first("status")
    diagnosis = fields.first("diagnostic-code")
    return status.startswith("5") and _names_dead_address(f"{status} {diagnosis}")


def _names_dead_address(report: str) -> bool:
    # An address or a link may hold any word.
    report = " ".join(word for word in report.split() if "@" not in word and "://" not in word)
    codes = _STATUS.findall(report) + _REPLY_CODE.findall(report)
    if not codes or not codes[0].startswith("5"):
        return False
    if any(map(_DEAD_STATUS.fullmatch, codes)):
        return True
    return not any(map(_LIVE_STATUS.fullmatch, codes)) and not _LIVE_REASON.search(report)


def _source(part: EmailMessage) -> str:
    fields = "".join(f"{name}: {value}\n" for name, value in part.raw_items())
    return f"{fields[:_READ_LENGTH]}\n{_payload(part)}"


def _payload(part: EmailMessage) -> str:
    """Codes, tokens and Message-IDs are ASCII, so the part's character set does not matter."""
    if part.get_content_maintype() not in ("text", "multipart"):
        return ""
    payload = part.get_payload(decode=True)
    return payload[:_READ_LENGTH].decode("ascii", "replace") if isinstance(payload, bytes) else ""
