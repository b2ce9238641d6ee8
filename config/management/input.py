"""The file that a command is given."""

import sys
from contextlib import nullcontext

from django.core.management import CommandError


def name_of(path: str) -> str:
    return "standard input" if path == "-" else path


def read_past(limit: int, path: str) -> bytes:
    """At most one byte more than the limit, which shows that the file is too long."""
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {name_of(path)}: {error.strerror}.") from error
