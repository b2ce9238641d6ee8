"""Starts the parts in order, and stops them in reverse."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack

from django.conf import settings
from django.db import connections
from waitress.server import create_server

from config.wsgi import application

from . import children, embedded, mail_listener
from .chunked import MAX_REQUEST_BYTES
from .claiming import claiming
from .listening import Endpoint

WEB_THREADS = 8


def run(web: Endpoint, smtp: Endpoint, when_ready: Callable[[], None]) -> None:
    with ExitStack() as stack:
        stack.enter_context(mail_listener.running(smtp, embedded.GRACE_SECONDS))
        with claiming(web, "--port"):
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
