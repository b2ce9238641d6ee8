"""Starts the parts in order, and stops them in reverse."""

import os
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import connections
from waitress.server import create_server

from config.wsgi import application
from notifications.incoming.doors.listener import start_listener

from . import children, embedded
from .listening import Endpoint

WEB_THREADS = 8
MAX_REQUEST_BYTES = 64 * 2**20
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def stop_on_signal() -> None:
    """The first signal unwinds the main thread. A second ends the process at once."""

    def stop(*_: object) -> None:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        raise SystemExit(0)

    for number in _STOP_SIGNALS:
        signal.signal(number, stop)


def run(web: Endpoint, smtp: Endpoint, when_ready: Callable[[], None]) -> None:
    with ExitStack() as stack:
        with _claiming(smtp, "--smtp-port"):
            stack.callback(start_listener(smtp.host, smtp.port).stop)
        with _claiming(web, "--port"):
            server = create_server(
                application,
                listen=str(web),
                threads=WEB_THREADS,
                max_request_body_size=MAX_REQUEST_BYTES,
                asyncore_use_poll=True,
            )
        stack.enter_context(_background_work())
        stack.callback(server.close)
        when_ready()
        connections.close_all()
        server.run()


def _background_work() -> AbstractContextManager[None]:
    if settings.REDIS_URL:
        return children.running(children.celery_keepers())
    return embedded.running(embedded.scheduled_threads())


@contextmanager
def _claiming(endpoint: Endpoint, option: str) -> Iterator[None]:
    try:
        # aiosmtpd reports a port that it cannot have only after its whole start-up timeout.
        family, *_ = socket.getaddrinfo(endpoint.host, endpoint.port)[0]
        socket.create_server((endpoint.host, endpoint.port), family=family).close()
        yield
    except (socket.gaierror, UnicodeError) as error:
        raise CommandError(f"Cannot listen on {endpoint}: --host names no machine.") from error
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        raise CommandError(
            f"Cannot listen on {endpoint}: {reason}. Choose another {option} or --host."
        ) from error
