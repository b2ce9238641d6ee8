"""A folder on an IMAP server. Nothing here changes it, except `mark_seen`."""

import imaplib
import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime

from django.conf import settings
from imap_tools import AND, BaseMailBox, MailBox, MailBoxStartTls, MailBoxUnencrypted
from imap_tools.errors import ImapToolsError

from notifications.faults import MailFault, Step
from notifications.incoming.reading import MAX_HEADER_BYTES

from .imap_account import Account, Security

_ERRORS = (OSError, UnicodeError, imaplib.IMAP4.error, ImapToolsError)
_SIZE = re.compile(rb"RFC822\.SIZE (\d+)")
_ARRIVED = re.compile(rb'INTERNALDATE " ?([^"]+)"')


@dataclass(frozen=True)
class Cover:
    """What is known of a mail without its body."""

    header: bytes
    size: int
    arrived: datetime


class Folder:
    def __init__(self, mailbox: BaseMailBox, name: str) -> None:
        self._mailbox = mailbox
        mailbox.folder.set(name)
        # From the answer to SELECT, so that they are true of this very session.
        self.uid_validity = self._selected("UIDVALIDITY")
        self.uid_next = self._selected("UIDNEXT")

    def uids_after(self, uid: int, since: date) -> list[int]:
        found = self._mailbox.uids(f"UID {uid + 1}:* {AND(date_gte=since)}", charset=None)
        # A range that ends in * always holds the newest mail (RFC 3501 6.4.8).
        return sorted(each for each in map(int, found) if each > uid)

    def cover(self, uid: int) -> Cover | None:
        """None if the mail has been deleted meanwhile."""
        items = f"RFC822.SIZE INTERNALDATE BODY.PEEK[HEADER]<0.{2 * MAX_HEADER_BYTES}>"
        facts, header = self._fetch(uid, items)
        size, arrived = _SIZE.search(facts), _ARRIVED.search(facts)
        if not (header and size and arrived):
            return None
        moment = datetime.strptime(arrived[1].decode(), "%d-%b-%Y %H:%M:%S %z")
        return Cover(header, int(size[1]), moment.astimezone(UTC))

    def peek(self, uid: int) -> bytes:
        return self._fetch(uid, "BODY.PEEK[]")[1]

    def mark_seen(self, uid: int) -> None:
        # imap-tools' flag() also expunges, which would destroy what the owner marked as deleted.
        self._mailbox.client.uid("STORE", str(uid), "+FLAGS.SILENT", r"(\Seen)")

    def _fetch(self, uid: int, items: str) -> tuple[bytes, bytes]:
        """imap-tools' fetch() gives neither the arrival time nor the bytes as they came."""
        status, answer = self._mailbox.client.uid("FETCH", str(uid), f"({items})")
        if status != "OK":
            raise imaplib.IMAP4.error(f"FETCH was refused: {answer}")
        facts = b" ".join(part[0] if isinstance(part, tuple) else part or b"" for part in answer)
        return facts, next((part[1] for part in answer if isinstance(part, tuple)), b"")

    def _selected(self, code: str) -> int:
        return int(self._mailbox.client.response(code)[1][-1] or 0)


@contextmanager
def opened(account: Account) -> Iterator[Folder]:
    """Raises MailFault, also for what goes wrong while the folder is in use."""
    try:
        mailbox = _connect(account)
    except _ERRORS as error:
        no_tls = isinstance(error, ssl.SSLError) or "TLS" in str(error)
        raise MailFault(Step.TLS if no_tls else Step.CONNECT, error) from error
    step = Step.LOGIN
    try:
        plain = f"{account.user}{account.password}".isascii()
        (mailbox.login if plain else mailbox.login_utf8)(account.user, account.password, None)
        step = Step.FOLDER
        yield Folder(mailbox, account.folder)
        with suppress(*_ERRORS):
            mailbox.logout()
    except _ERRORS as error:
        raise MailFault(step, error) from error
    finally:
        with suppress(OSError):
            mailbox.client.shutdown()


def _connect(account: Account) -> BaseMailBox:
    where = (account.host, account.port, settings.EMAIL_TIMEOUT)
    if account.security is Security.NONE:
        return MailBoxUnencrypted(*where)
    kind = MailBox if account.security is Security.TLS else MailBoxStartTls
    # Left to itself, imaplib accepts any certificate.
    return kind(*where, ssl_context=ssl.create_default_context())
