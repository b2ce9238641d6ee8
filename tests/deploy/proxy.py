"""Caddy on deploy/Caddyfile, kept to loopback and given a certificate, so it asks for none."""

import json
import subprocess

from .layouts import DEPLOY, tool


def caddy(action, folder, environment):
    command = [tool("caddy"), action, "--config", DEPLOY / "Caddyfile", "--adapter", "caddyfile"]
    environment = environment | {"HOME": str(folder)}
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def loopback_config(folder, environment, port):
    adapted = caddy("adapt", folder, environment)
    assert adapted.returncode == 0, adapted.stderr
    config = json.loads(adapted.stdout)
    (server,) = config["apps"]["http"]["servers"].values()
    server["listen"] = [f"127.0.0.1:{port}"]
    server["automatic_https"] = {"disable": True}
    server["tls_connection_policies"] = [{}]
    files = {"certificate": str(folder / "cert.pem"), "key": str(folder / "key.pem")}
    config["apps"]["tls"] = {"certificates": {"load_files": [files]}}
    config["admin"] = {"disabled": True}
    # Half a second, not fifteen, to find that the web server is gone.
    return json.dumps(config).replace('"try_duration": 15000000000', '"try_duration": 500000000')
