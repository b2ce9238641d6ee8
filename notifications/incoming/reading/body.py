"""Choose the parts that hold what a person wrote, and turn them into lines."""

import codecs
import re
from email.message import EmailMessage

from .flowed import unwrap
from .html_lines import html_lines, without_embedded_files
from .limits import MAX_TEXT_LENGTH, MAX_TEXT_LINES, Unreadable, require_within
from .lines import Line, line_of, longest_normalised, normalise
from .mime import DAMAGED, children

_SEALED_TYPES = {"multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime"}
# Python has codecs by these names, but they are not character sets, and some are quadratic.
_NOT_CHARSETS = {"idna", "punycode", "raw-unicode-escape", "unicode-escape"}
# Outlook's labels for Hebrew and Thai, which Python knows by other names.
_CHARSET_NAMES = {"iso-8859-8-i": "iso-8859-8", "windows-874": "cp874"}
# What opens a text signed in place (RFC 4880 7) would pass for a rule line.
_SIGNED_OPENING = re.compile(r"\A\s*-----BEGIN PGP SIGNED MESSAGE-----\s+(?:Hash: .*\n)*")


def body_lines(message: EmailMessage) -> list[Line]:
    if message.get_content_type() in _SEALED_TYPES:
        raise Unreadable("Your mail was not read because it is encrypted or sealed with S/MIME.")
    lines: list[Line] = []
    length = 0
    for part in _text_parts(message):
        is_html = part.get_content_subtype() == "html"
        text = without_embedded_files(_decode(part)) if is_html else _decode(part)
        length += longest_normalised(text)
        require_within(MAX_TEXT_LENGTH, length, "its text has {} characters")
        lines += html_lines(text) if is_html else _plain_lines(part, text)
        require_within(MAX_TEXT_LINES, len(lines), "its text has {} lines")
    return lines


def _text_parts(part: EmailMessage, *, leads: bool = True) -> list[EmailMessage]:
    """The body's parts in order: Apple Mail splits it in two around an inline image."""
    if part.get_content_type() in ("text/plain", "text/html"):
        is_file = part.is_attachment() or (not leads and part.get_filename())
        return [] if is_file else [part]
    if part.get_content_maintype() != "multipart":
        return []
    if not part.is_multipart():
        raise Unreadable(DAMAGED)
    if part.get_content_subtype() == "related":
        return _text_parts(_root(part), leads=leads) if children(part) else []
    if part.get_content_subtype() == "alternative":
        versions = [_text_parts(child, leads=leads) for child in children(part)]
        # Of equals the last is the most faithful (RFC 2046 5.1.4).
        return max(reversed(versions), key=_preference, default=[])
    return [
        text
        for index, child in enumerate(children(part))
        for text in _text_parts(child, leads=leads and index == 0)
    ]


def _root(related: EmailMessage) -> EmailMessage:
    """The part that `start` names, or else the first (RFC 2387 3.2)."""
    parts = children(related)
    start = str(related.get_param("start", "")).strip("<>")
    named = (part for part in parts if start and str(part["content-id"]).strip("<>") == start)
    return next(named, parts[0])


def _preference(version: list[EmailMessage]) -> tuple[bool, bool]:
    """HTML wins unless it is empty: some plain parts glue lines together."""
    filled = [part for part in version if _content(part).strip()]
    return any(part.get_content_subtype() == "html" for part in filled), bool(filled)


def _content(part: EmailMessage) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _decode(part: EmailMessage) -> str:
    label = str(part.get_param("charset", "utf-8")).lower()
    charset = _CHARSET_NAMES.get(label, label)
    try:
        if codecs.lookup(charset).name in _NOT_CHARSETS:
            raise LookupError(charset)
        return _content(part).decode(charset, "replace")
    except (LookupError, TypeError, ValueError) as error:
        raise Unreadable(
            f'Your mail was not read because its character set, "{normalise(charset[:40])}", '
            "is not one that we know. UTF-8 always works."
        ) from error


def _plain_lines(part: EmailMessage, text: str) -> list[Line]:
    rows = _SIGNED_OPENING.sub("", text).splitlines()
    require_within(MAX_TEXT_LINES, len(rows), "its text has {} lines")
    if str(part.get_param("format")).lower() == "flowed":
        rows = list(unwrap(rows, delete_space=str(part.get_param("delsp")).lower() == "yes"))
    return [line_of(row) for row in rows]
