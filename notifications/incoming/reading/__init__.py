"""Turn the bytes of an incoming mail into who sent it, what it answers and what was typed."""

from .limits import (
    MAX_BYTES,
    MAX_FIELD_LENGTH,
    MAX_HEADER_BYTES,
    MAX_HEADER_FIELDS,
    MAX_HTML_DEPTH,
    MAX_MAIL_LINES,
    MAX_MIME_DEPTH,
    MAX_PART_LABELS,
    MAX_PARTS,
    MAX_REFERENCES,
    MAX_TAG_LENGTH,
    MAX_TEXT_LENGTH,
    MAX_TEXT_LINES,
    MAX_TOKENS,
    MAX_TYPED_LINES,
)
from .reader import read
from .result import Kind, Reading
from .sentinel import SENTINEL
from .tokens import TOKEN_LENGTH

__all__ = [
    "MAX_BYTES",
    "MAX_FIELD_LENGTH",
    "MAX_HEADER_BYTES",
    "MAX_HEADER_FIELDS",
    "MAX_HTML_DEPTH",
    "MAX_MAIL_LINES",
    "MAX_MIME_DEPTH",
    "MAX_PARTS",
    "MAX_PART_LABELS",
    "MAX_REFERENCES",
    "MAX_TAG_LENGTH",
    "MAX_TEXT_LENGTH",
    "MAX_TEXT_LINES",
    "MAX_TOKENS",
    "MAX_TYPED_LINES",
    "SENTINEL",
    "TOKEN_LENGTH",
    "Kind",
    "Reading",
    "read",
]
