"""An installation for a benchmark, with this process set up on the same database."""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import django

from tests import services
from tests.end_to_end.harness.installation import Installation
from tests.end_to_end.harness.waiting import PATIENCE

from .measuring import migrate


@contextmanager
def installed(*, postgresql=False, redis=False):
    if postgresql and not services.postgresql_is_reachable():
        sys.exit(services.NO_POSTGRESQL)
    if redis and not services.redis_is_reachable():
        sys.exit(services.NO_REDIS)
    with ExitStack() as stack:
        installation = Installation(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        settings = installation.settings
        if postgresql:
            settings["DATABASE_URL"] = stack.enter_context(services.throwaway_database())
        if redis:
            settings["REDIS_URL"] = services.REDIS_URL
            prefix = stack.enter_context(services.throwaway_redis_prefix())
            settings["GLACIERPOST_REDIS_PREFIX"] = prefix
        yield installation


def enter(installation, settings="config.settings"):
    """From here on the product's modules can be imported."""
    for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "IMAP_URL"):
        os.environ.pop(name, None)
    os.environ.update(installation.settings, DJANGO_SETTINGS_MODULE=settings)
    django.setup()
    migrate()


@contextmanager
def running(installation, *command):
    """A long-running command, once it has said that it is ready."""
    with installation.spawn(*command, stderr=None) as process:
        try:
            assert any("is running" in line for line in process.stdout), f"{command[0]} ended"
            yield process
        finally:
            process.terminate()
            try:
                process.wait(PATIENCE)
            except subprocess.TimeoutExpired:
                process.kill()
