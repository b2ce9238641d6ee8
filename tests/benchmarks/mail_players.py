"""Recorded games, played by mail against `serve`."""

import email.policy
import queue
import time
from contextlib import contextmanager
from types import SimpleNamespace

from tests.end_to_end.harness.mail import reply
from tests.end_to_end.harness.smtp import LoopbackSmtp
from tests.end_to_end.harness.waiting import PATIENCE, free_port

from .hosting import enter, installed, running


class Postbox(LoopbackSmtp):
    """An SMTP server that notes when each mail came, and leaves the parsing until later."""

    def __init__(self):
        super().__init__()
        self._arrivals = queue.SimpleQueue()

    async def handle_DATA(self, server, session, envelope):
        self._arrivals.put((time.time(), envelope.content))
        return "250 OK"

    def next_with(self, topic):
        """When the next mail with that in its subject came, and the mail."""
        while True:
            arrived, raw = self._arrivals.get(timeout=PATIENCE)
            mail = email.message_from_bytes(raw, policy=email.policy.default)
            assert "Not played" not in mail["Subject"], mail.get_body(["plain"]).get_content()
            if topic in mail["Subject"]:
                return arrived, mail


@contextmanager
def serving_mail():
    """The embedded default, but for an SMTP server that takes its mail."""
    with Postbox() as postbox, installed() as installation:
        installation.settings["EMAIL_URL"] = postbox.url
        enter(installation)
        port = free_port()
        with running(installation, "serve", "--port", free_port(), "--smtp-port", port) as process:
            yield SimpleNamespace(pid=process.pid, smtp_port=port, postbox=postbox)


def prompts(service, record, name):
    """Answers each prompt with the record's move. Yields the next prompt, and when it came."""
    from tests.games.tables import recorded_game

    recorded_game(record, 0, [f"{name}-{seat}" for seat in range(6)])
    _, prompt = service.postbox.next_with("Your move")
    for move in record.moves[:-1]:
        reply(service, prompt, move)
        arrived, prompt = service.postbox.next_with("Your move")
        assert any(part.get_content_type() == "image/png" for part in prompt.walk())
        yield arrived, prompt
