"""The SMTP listener, on a thread of its own."""

from collections.abc import Iterator
from contextlib import contextmanager

from notifications.incoming.doors.listener import start_listener

from .claiming import claiming
from .listening import Endpoint


@contextmanager
def running(smtp: Endpoint, grace_seconds: float) -> Iterator[None]:
    with claiming(smtp, "--smtp-port"):
        listener = start_listener(smtp.host, smtp.port)
    try:
        yield
    finally:
        listener.drain(grace_seconds)
        listener.stop()
