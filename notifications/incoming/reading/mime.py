"""Parse a mail with the `email` package, which has no limits of its own."""

from collections.abc import Iterator
from email import policy
from email.message import EmailMessage
from email.parser import BytesParser
from email.policy import Policy
from typing import Any

from .limits import (
    MAX_BYTES,
    MAX_FIELD_LENGTH,
    MAX_HEADER_FIELDS,
    MAX_MAIL_LINES,
    MAX_MIME_DEPTH,
    MAX_PART_LABELS,
    MAX_PARTS,
    Unreadable,
    require_within,
)

# What the package's header parser raises on input that it has no defect for.
HEADER_ERRORS = (AttributeError, LookupError, RecursionError, TypeError, ValueError)
DAMAGED = "Your mail was not read because its MIME structure is damaged."


def parse(raw: bytes) -> EmailMessage:
    require_within(MAX_BYTES, len(raw), "it has {} bytes, counting attachments")
    rows = raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n")
    require_within(MAX_MAIL_LINES, rows, "it has {} lines, counting attachments")
    budget = _Budget()
    limited = policy.default.clone(header_factory=budget.header, message_factory=budget.part)
    return BytesParser(policy=limited).parsebytes(raw)


def children(part: EmailMessage) -> list[EmailMessage]:
    payload = part.get_payload() if part.is_multipart() else []
    return [child for child in payload if isinstance(child, EmailMessage)]


def own_parts(part: EmailMessage) -> Iterator[EmailMessage]:
    """The mail and its parts, but not the parts of a mail attached to it."""
    yield part
    if part.get_content_maintype() == "multipart":
        for child in children(part):
            yield from own_parts(child)


class _Part(EmailMessage):
    """Refuses while the parser is still at work, before depth has made it slow."""

    depth = 0

    def attach(self, payload: Any) -> None:
        payload.depth = self.depth + 1
        require_within(MAX_MIME_DEPTH, payload.depth, "its parts are nested {} levels deep")
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        require_within(MAX_HEADER_FIELDS, len(self) + 1, "it has {} header fields")
        super().set_raw(name, value)


class _Budget:
    """Makes the parts and parsed headers of one mail, and counts them."""

    def __init__(self) -> None:
        self._parts = 0
        self._label_length = 0
        self._headers: dict[tuple[str, str], Any] = {}

    def part(self, policy: "Policy[Any]") -> EmailMessage:
        self._parts += 1
        require_within(MAX_PARTS, self._parts, "it has {} parts")
        return _Part(policy)

    def header(self, name: str, value: str) -> Any:
        # The package parses a header afresh each time that it looks at one.
        if (name, value) not in self._headers:
            self._label_length += len(value)
            require_within(MAX_FIELD_LENGTH, len(value), "a header field has {} characters")
            require_within(
                MAX_PART_LABELS, self._label_length, "the headers of its parts have {} characters"
            )
            try:
                self._headers[name, value] = policy.default.header_factory(name, value)
            except HEADER_ERRORS as error:
                raise Unreadable(DAMAGED) from error
        return self._headers[name, value]
