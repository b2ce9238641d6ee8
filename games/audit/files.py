"""Reading an export and a head as people save and paste them."""

import json
import re
from typing import Any

from .report import Head

MAX_BYTES = 16_000_000

# With or without its label, quoted, in brackets, or broken across the lines of a quoted mail.
_HEAD = re.compile(
    r"""\W* (?:the\W+log\W+so\W+far\W+ | (?:head\W+)?seq\W+)?
    (?P<seq>[1-9][0-9]{0,8}) \W+ (?:hash\W+)? (?P<hash>(?:[0-9a-f]\W*){64})""",
    re.VERBOSE,
)


class Unreadable(ValueError):
    """The text cannot be judged at all."""


def read_export(content: bytes) -> dict[str, Any]:
    if len(content) > MAX_BYTES:
        raise Unreadable(f"The file is too large: an export has at most {MAX_BYTES:,} bytes.")
    try:
        export = json.loads(content, object_pairs_hook=_keeping_doubles)
    except json.JSONDecodeError as error:
        raise Unreadable(_why_not_json(error)) from None
    except UnicodeDecodeError:
        raise Unreadable("The file is not an export: it is not UTF-8 text.") from None
    except RecursionError:
        raise Unreadable("The file is not an export: it is nested too deeply.") from None
    except ValueError:
        raise Unreadable("The file is not an export: a number in it is far too long.") from None
    if not isinstance(export, dict):
        raise Unreadable("The file is not an export: it is JSON, but not an object.")
    return export


def read_head(text: str) -> Head:
    if not (match := _HEAD.fullmatch(text.lower())):
        raise Unreadable(
            "A head is SEQ:HASH, as a mail prints it after 'The log so far': "
            "a number from 1, a colon and 64 hex digits."
        )
    return int(match["seq"]), re.sub(r"\W", "", match["hash"])


def _keeping_doubles(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key stays as a field that nothing allows, so the audit can name its event."""
    fields: dict[str, Any] = {}
    for key, value in pairs:
        fields[f"{key} (given twice)" if key in fields else key] = value
    return fields


def _why_not_json(error: json.JSONDecodeError) -> str:
    text, place = error.doc.strip(), f"line {error.lineno}, column {error.colno}"
    if not text:
        return "The file is empty."
    if not text.startswith("{"):
        return "The file is not an export, which is JSON and begins with '{'."
    if text.count("{") > text.count("}") and "}" not in error.doc[error.pos :]:
        return f"The file is cut off at {place}. Download it again."
    return f"The file is not valid JSON at {place}: {error.msg}."
