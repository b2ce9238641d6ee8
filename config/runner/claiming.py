"""Says in one line why a port cannot be had."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError

from .listening import Endpoint


@contextmanager
def claiming(endpoint: Endpoint, option: str) -> Iterator[None]:
    try:
        # aiosmtpd and gunicorn report a port that they cannot have only after many seconds.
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
