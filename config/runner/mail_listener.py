"""The SMTP listener, on a thread of its own."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from games.clocks.outages import listener_beat
from notifications.incoming.doors.listener import start_listener

from . import embedded
from .claiming import claiming
from .listening import Endpoint


@contextmanager
def running(smtp: Endpoint, grace_seconds: float) -> Iterator[None]:
    with claiming(smtp, "--smtp-port"):
        listener = start_listener(smtp.host, smtp.port)
    pulse = embedded.TaskThread("The listener's heartbeat", listener_beat, settings.SWEEP_SECONDS)
    try:
        with embedded.running([pulse]):
            yield
    finally:
        listener.drain(grace_seconds)
        listener.stop()
