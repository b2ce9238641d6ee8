"""Checking an exported game, with no database and no trust in its host."""

from .files import MAX_BYTES, Unreadable, read_export, read_head
from .mailbox import verify_with_mail
from .report import Head, Problem, Report
from .verification import verify, verify_stored
