"""Runs a layout's own commands here. Only hosts, ports and paths are exchanged."""

import asyncio
import os
import re
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import psutil

from tests.end_to_end.harness.installation import CHECKOUT, Client
from tests.end_to_end.harness.mail import Sink
from tests.end_to_end.harness.waiting import PATIENCE, free_port, until
from tests.mail_servers import certify

from . import proxy
from .dependencies import hide_the_others
from .layouts import filled_in, tool

METRICS_TOKEN = "0123456789abcdef" * 4


class Relay(Sink):
    """While it is shut, it reads each mail and keeps the sender waiting for its answer."""

    def __init__(self):
        super().__init__()
        self.shut = threading.Event()
        self.waiting = 0

    async def handle_DATA(self, server, session, envelope):
        self.waiting += 1
        try:
            while self.shut.is_set():
                await asyncio.sleep(0.02)
        finally:
            self.waiting -= 1
        return await super().handle_DATA(server, session, envelope)


class Running:
    def __init__(self, command, environment, log):
        self._log = log
        with log.open("w") as file:
            self.process = psutil.Popen(
                command,
                env=environment,
                cwd=log.parent,
                stdout=file,
                stderr=file,
                start_new_session=True,
            )

    @property
    def output(self):
        return self._log.read_text()

    def says(self, words):
        ended = self.process.poll() is not None
        assert words in self.output or not ended, self.output
        return words in self.output

    def ends_cleanly(self):
        assert self.process.wait(PATIENCE) == 0, self.output
        assert "Traceback" not in self.output

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


class Rehearsal:
    def __init__(self, layout, folder, database_url, relay):
        self.folder, self.database_url, self.relay = folder, database_url, relay
        self.port, self.smtp_port, self._tls_port, self._redis_port = (free_port() for _ in "1234")
        self.url = f"https://127.0.0.1:{self._tls_port}"
        self.data = folder / "data"
        self.certificate, _ = certify(folder)
        pem = (folder / "key.pem").read_text() + (folder / "cert.pem").read_text()
        (folder / "smtp.pem").write_text(pem)
        settings = filled_in(
            GLACIERPOST_URL=self.url, EMAIL_URL=relay.url, GLACIERPOST_METRICS_TOKEN=METRICS_TOKEN
        )
        self.services = layout(folder, settings)
        self._imports = f"{hide_the_others(folder / 'python')}{os.pathsep}{CHECKOUT}"
        self._running = []

    def _here(self, text):
        exchanges = {
            r"^postgresql://.*": self.database_url,
            r"/opt/glacierpost/bin": str(Path(sys.executable).parent),
            r"/var/lib/glacierpost": str(self.data),
            r"^(?:/run/secrets|%d)": str(self.folder),
            r"0\.0\.0\.0|\b(?:web|redis)(?=:\d)": "127.0.0.1",
            r"\b8000\b": str(self.port),
            r"\b8025\b|^25$": str(self.smtp_port),
            r"\b6379\b": str(self._redis_port),
        }
        anything = "|".join(f"({pattern})" for pattern in exchanges)
        return re.sub(anything, lambda found: [*exchanges.values()][found.lastindex - 1], text)

    def _environment(self, name):
        given = {key: self._here(value) for key, value in self.services[name].environment.items()}
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        # The rest is how to reach the tests' PostgreSQL, and this checkout's code.
        ours = {key: value for key, value in os.environ.items() if key.startswith("PG")}
        return ours | given | {"PATH": path, "PYTHONPATH": self._imports}

    def _spawn(self, name, command, environment):
        log = self.folder / f"{name}-{len(self._running)}.log"
        self._running.append(Running(command, environment, log))
        return self._running[-1]

    def start(self, *names):
        """All at once, as after a reboot."""
        started = [
            self._spawn(
                name, [*map(self._here, self.services[name].command)], self._environment(name)
            )
            for name in names
        ]
        for part in started:
            until(lambda part=part: part.says("Glacier Post is running"), "a part to start")
        return started

    def start_redis(self):
        tool("redis-server")
        here = ["--bind", "127.0.0.1", "--port", str(self._redis_port)]
        self._spawn("redis", self.services["redis"].command + here, self._environment("redis"))
        until(lambda: is_open(self._redis_port), "Redis to start")

    def start_proxy(self):
        config = proxy.loopback_config(
            self.folder, self.services["proxy"].environment, self._tls_port
        )
        config, count = re.subn(r'(?<="dial": ")[^"]+', lambda dial: self._here(dial[0]), config)
        assert count == 1
        (self.folder / "caddy.json").write_text(config)
        command = [tool("caddy"), "run", "--config", "caddy.json"]
        running = self._spawn("proxy", command, {"HOME": str(self.folder)})
        until(lambda: is_open(self._tls_port), "the proxy to start")
        return running

    def run(self, name, command):
        """Run a command where that service runs."""
        return subprocess.run(
            [*map(self._here, command)],
            env=self._environment(name),
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def client(self, address=None):
        token = address and self.run("worker", ["glacierpost", "token", address]).stdout.strip()
        client = Client(self.url, token)
        client.verify = self.certificate
        return client

    def close(self):
        for running in reversed(self._running):
            running.kill()
            print(running.output)


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
