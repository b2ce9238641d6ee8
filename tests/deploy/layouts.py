"""What the files in deploy/ say is to be run, read as Compose and systemd would read them."""

import json
import os
import re
import secrets
import shlex
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import pytest
import yaml

from tests.end_to_end.harness.installation import CHECKOUT

DEPLOY = CHECKOUT / "deploy"
PARTS = ("web", "worker", "beat", "listen")


@dataclass
class Service:
    command: list
    environment: dict
    health_check: list = field(default_factory=list)


def tool(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def variables(text):
    return dict(word.split("=", 1) for word in shlex.split(text, comments=True))


def filled_in(**changes):
    """The example's text, once an operator has followed it."""
    text = (DEPLOY / "production.env.example").read_text()
    values = {
        "GLACIERPOST_URL": "https://games.test",
        "GLACIERPOST_ADDRESS": "play@games.test",
        "EMAIL_URL": "smtp://127.0.0.1:9",
        "GLACIERPOST_SECRET_KEY": secrets.token_hex(32),
        "POSTGRES_PASSWORD": secrets.token_hex(32),
    }
    for name, value in (values | changes).items():
        text, count = re.subn(rf"(?m)^#?{name}=.*", f"{name}='{value}'", text)
        assert count == 1, name
    return text


def compose_config(folder, settings):
    copy = Path(shutil.copytree(DEPLOY, folder / "deploy"))
    (copy / ".env").write_text(settings)
    (copy / "smtp.pem").touch()
    command = [tool("docker-compose"), "--file", "compose.yaml", "config"]
    path = {"PATH": os.environ["PATH"]}
    return subprocess.run(command, cwd=copy, env=path, capture_output=True, text=True)


def compose_services(folder, settings):
    config = compose_config(folder, settings)
    assert config.returncode == 0, config.stderr
    return yaml.safe_load(config.stdout)["services"]


def by_compose(folder, settings):
    described = compose_services(folder, settings)
    inherited = variables(" ".join(in_dockerfile("ENV")))
    entry_point = json.loads(*in_dockerfile("ENTRYPOINT"))
    image_check = json.loads(in_dockerfile("HEALTHCHECK")[0].partition("CMD")[2])

    def service(entry):
        command, environment = entry.get("command", []), entry.get("environment", {})
        check = entry.get("healthcheck", {}).get("test", [])[1:]
        if "build" not in entry:
            return Service(command, environment, check)
        check = check if "healthcheck" in entry else image_check
        return Service(entry_point + command, inherited | environment, check)

    return {name: service(described[name]) for name in (*PARTS, "proxy", "redis")}


def in_dockerfile(instruction):
    return re.findall(rf"(?m)^{instruction} (.*)", (DEPLOY / "Dockerfile").read_text())


def by_systemd(folder, settings):
    units = DEPLOY / "systemd"
    common = (units / "glacierpost-.service.d/common.conf").read_text()
    files = {"server.env": (units / "server.env").read_text(), "glacierpost.env": settings}

    def service(unit):
        def values(key):
            return re.findall(rf"(?m)^{key}=(.*)", unit.read_text() + common)

        lines = [*values("Environment"), *(files[Path(p).name] for p in values("EnvironmentFile"))]
        (command,) = values("ExecStart")
        command = shlex.split(command.replace("$$", "$").replace("%%", "%"))
        return Service(command, variables("\n".join(lines)))

    services = {u.stem.removeprefix("glacierpost-"): service(u) for u in units.glob("*.service")}
    # Debian's own units run these two.
    return services | {
        "proxy": Service([], {"GLACIERPOST_URL": variables(settings)["GLACIERPOST_URL"]}),
        "redis": Service(["redis-server"], {}),
    }
