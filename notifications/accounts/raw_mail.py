"""A stored mail as text. It never fails, since it also meets the mail that crashed the reader."""

from email import message_from_bytes
from email.message import Message
from email.policy import default


def readable(raw: bytes) -> str:
    """The header, then every text part, out of its transfer encoding."""
    try:
        message = message_from_bytes(raw, policy=default)
        header = "\n".join(f"{name}: {value}" for name, value in message.items())
        parts = [_text(part) for part in message.walk() if part.get_content_maintype() == "text"]
        return "\n\n".join([header, *parts]).encode(errors="replace").decode()
    except Exception:  # The parser raises all sorts on a malformed header or charset.
        return raw.decode(errors="replace")


def _text(part: Message) -> str:
    payload = part.get_payload(decode=True)
    assert isinstance(payload, bytes)
    return payload.decode(part.get_content_charset("utf-8"), errors="replace")
