"""The web server as a service of its own: gunicorn, with several processes."""

from collections.abc import Callable
from logging.config import dictConfig
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication

from config.wsgi import application

from .chunked import measuring_bodies
from .claiming import claiming
from .listening import Endpoint
from .signals import GRACE_SECONDS

# Each may hold a database connection.
THREADS = 4


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, **options: object) -> None:
        self._options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        return measuring_bodies(application)


def run(web: Endpoint, workers: int, when_ready: Callable[[], None]) -> None:
    # The views are imported before the fork, so that the processes share them.
    _ = get_resolver().url_patterns
    with claiming(web, "--port"):
        server = _Gunicorn(
            bind=str(web),
            workers=workers,
            worker_class="gthread",
            threads=THREADS,
            graceful_timeout=GRACE_SECONDS,
            # Longer than the proxy keeps an idle connection, so it never writes to a closing one.
            keepalive=150,
            # Django's settings decide whose forwarding headers are believed.
            forwarded_allow_ips="",
            control_socket_disable=True,
            loglevel="warning",
            # Takes gunicorn's own handler away. Its `logconfig_dict` would also time each request.
            on_starting=lambda _: dictConfig(settings.LOGGING),
            when_ready=lambda _: when_ready(),
        )
    server.run()
