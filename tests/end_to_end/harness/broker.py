"""A Redis of a test's own, which it may kill."""

import shutil
import subprocess

import pytest

from tests.services import redis_is_reachable

from .waiting import free_port, until


class Broker:
    def __init__(self, folder):
        if not shutil.which("redis-server"):
            pytest.skip("redis-server is not installed, so no Redis can be killed")
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        self._command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port)]
        self._command += ["--save", "", "--dir", folder]

    def start(self):
        self._process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        until(lambda: redis_is_reachable(self.url), "Redis to start")

    def kill(self):
        self._process.kill()
        self._process.wait()
