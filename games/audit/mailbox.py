"""Auditing an export against the heads in the mails that a player has kept."""

import email
import email.policy
import mailbox
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from email.message import EmailMessage
from pathlib import Path
from typing import Any, cast

from games.text import one_line

from .files import Unreadable
from .report import Head, Problem, Report
from .verification import verify

# Far more than any mail of ours.
MAX_MAIL_BYTES = 5_000_000

_HEAD = re.compile(r"The\W+log\W+so\W+far\W+([1-9][0-9]{0,8})\W+((?:[0-9a-f][\s>]*){64})")
_TAG = re.compile(r"<[^<>]*>|&nbsp;")
# Players cannot write in these, as they can in a mail's text.
_NAMING_THE_GAME = ("List-Id", "List-Unsubscribe")
_LONGEST_NAME = 100


@dataclass
class KeptHeads:
    """Each head, with a mail that has it. `strays` come from mails that name no game."""

    heads: dict[Head, str] = field(default_factory=dict)
    strays: dict[Head, str] = field(default_factory=dict)
    mails: int = 0
    passed_over: int = 0
    """Mails that were too large or too damaged to be read."""


def heads_in(path: Path, game_id: str) -> KeptHeads:
    """`path` is an mbox, an .eml file, or a folder with either at any depth."""
    kept = KeptHeads()
    try:
        for where, raw in _raw_mails(path):
            kept.mails += 1
            try:
                _read(raw, where, game_id, kept)
            except (ValueError, LookupError, RecursionError, AttributeError):
                kept.passed_over += 1
    except OSError as error:
        raise Unreadable(f"Cannot read {error.filename or path}: {error.strerror}.") from None
    if not kept.mails:
        raise Unreadable(f"{path} holds no mail. Give an mbox, or a folder of .eml files.")
    return kept


def _raw_mails(path: Path) -> Iterator[tuple[str, bytes]]:
    for file in sorted(filter(_holds_mail, path.rglob("*"))) if path.is_dir() else [path]:
        with file.open("rb") as opened:
            raw = opened.read(MAX_MAIL_BYTES + 1)
        if file.suffix.lower() == ".eml":
            yield file.name, raw
            continue
        with closing(mailbox.mbox(file, create=False)) as box:
            for number, key in enumerate(box.iterkeys(), start=1):
                yield f"mail {number} of {file.name}", box.get_file(key).read(MAX_MAIL_BYTES + 1)


def _holds_mail(file: Path) -> bool:
    """Apple Mail saves a folder NAME.mbox, with a file called mbox in it."""
    return file.is_file() and file.name.lower().endswith((".eml", "mbox"))


def _read(raw: bytes, where: str, game_id: str, kept: KeptHeads) -> None:
    if len(raw) > MAX_MAIL_BYTES:
        raise ValueError("too large")
    outer = email.message_from_bytes(raw.removeprefix(b"\xef\xbb\xbf"), policy=email.policy.default)
    parts = (part for part in outer.walk() if part.get_content_type() == "message/rfc822")
    for mail in (outer, *(cast(EmailMessage, part.get_payload(0)) for part in parts)):
        names = "".join(str(mail.get(header, "")) for header in _NAMING_THE_GAME)
        is_of_this_game = game_id.replace("-", "") in names.lower().replace("-", "")
        if (is_of_this_game or not names) and (head := _head_of(mail)):
            name = one_line(f"{where}, dated {mail.get('Date', 'no day')}")[:_LONGEST_NAME]
            (kept.heads if is_of_this_game else kept.strays).setdefault(head, name)


def _head_of(mail: EmailMessage) -> Head | None:
    """The last, which is in the footer. Any other was typed by a player, as table talk may be."""
    if (body := mail.get_body(("plain", "html"))) is None:
        return None
    text = body.get_content()
    found = _HEAD.findall(_TAG.sub(" ", text) if body.get_content_subtype() == "html" else text)
    return (int(found[-1][0]), re.sub(r"\W", "", found[-1][1])) if found else None


def _fits(head: Head, export: dict[str, Any]) -> bool:
    events, (seq, digest) = export.get("events"), head
    event = events[seq - 1] if isinstance(events, list) and seq <= len(events) else None
    return isinstance(event, dict) and event.get("hash") == digest


def verify_with_mail(export: dict[str, Any], path: Path, *heads: Head) -> Report:
    """A mail that names no game counts if its head fits, which no other game's could."""
    kept = heads_in(path, str(export.get("id")))
    strays = {head: name for head, name in kept.strays.items() if not _fits(head, export)}
    found = {head: name for head, name in kept.strays.items() if head not in strays} | kept.heads
    report = verify(export, *heads, *found)
    if problem := report.problem:
        unfit = [name for head, name in sorted(found.items()) if not _fits(head, export)]
        first = f" The first mail that does not fit: {unfit[0]}." if unfit else ""
        return Report(Problem(problem.seq, problem.sentence + first))
    if not found:
        raise Unreadable(
            f"No mail in {path} has a head of game {export['id']}, of {kept.mails:,} read. "
            "They are of other games, or this is not the game that was played."
        )
    report.checked.append(
        f"Every head in this game's mails fits: {len(found):,} different ones, "
        f"of {kept.mails:,} read."
    )
    if strays:
        report.unchecked.append(
            f"Heads in mails that name no game do not fit: {len(strays):,}, the first in "
            f"{strays[min(strays)]}. If that mail is of this game, the log was rewritten."
        )
    if kept.passed_over:
        report.unchecked.append(f"Mails too large or damaged to be read: {kept.passed_over:,}.")
    return report
