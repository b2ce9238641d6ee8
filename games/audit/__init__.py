"""Checking an exported game, with no database and no trust in its host."""

from .files import MAX_BYTES, Unreadable, read_export, read_head
from .report import Head, Problem, Report
from .stored import verify_stored
from .verifying import verify

__all__ = [
    "MAX_BYTES",
    "Head",
    "Problem",
    "Report",
    "Unreadable",
    "read_export",
    "read_head",
    "verify",
    "verify_stored",
]
