"""The SMTP server that the service sends through. It misbehaves when told to."""

import asyncio
import email.policy
import queue
import re
import threading
from enum import StrEnum

from tests.end_to_end.harness.smtp import LoopbackSmtp

_PERISHABLE = re.compile("Your move|orders ahead")


class Mood(StrEnum):
    HANG_BEFORE = "SMTP hangs at EHLO or MAIL"
    HANG_AFTER = "SMTP takes a mail, and hangs before its 250"
    DEFER_RECIPIENT = "SMTP defers a recipient"
    DEFER_DATA = "SMTP defers a mail after DATA"
    DROP_BEFORE = "SMTP drops the connection before DATA"
    DROP_AFTER = "SMTP takes a mail, and drops the connection before its 250"


class MailServer(LoopbackSmtp):
    def __init__(self):
        super().__init__(ready_timeout=60)
        self.arrivals = queue.SimpleQueue()
        # Set when the mood has been felt by a sender.
        self.felt = threading.Event()
        self._mood, self._hang_seconds = None, 0

    def misbehave(self, mood, hang_seconds):
        self.felt.clear()
        self._mood, self._hang_seconds = mood, hang_seconds

    def behave(self):
        self._mood = None

    def _is_in(self, mood, counts=True):
        is_in = self._mood is mood
        if is_in and counts:
            self.felt.set()
        return is_in

    async def _hang_if(self, mood):
        if self._is_in(mood):
            await asyncio.sleep(self._hang_seconds)

    async def handle_EHLO(self, server, session, envelope, hostname, responses):
        session.host_name = hostname
        await self._hang_if(Mood.HANG_BEFORE)
        return responses

    async def handle_MAIL(self, server, session, envelope, address, options):
        await self._hang_if(Mood.HANG_BEFORE)
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self._is_in(Mood.DEFER_RECIPIENT):
            return "450 4.2.0 Greylisted"
        if self._is_in(Mood.DROP_BEFORE):
            server.transport.abort()
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self._is_in(Mood.DEFER_DATA):
            return "451 4.3.0 Try again later"
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.arrivals.put(mail)
        await self._hang_if(Mood.HANG_AFTER)
        # The mood lasts until it has met a mail that is sure to be sent again.
        if self._is_in(Mood.DROP_AFTER, counts=not _PERISHABLE.search(mail["Subject"])):
            server.transport.abort()
        return "250 OK"
