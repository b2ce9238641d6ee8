import socket
import time

# Only a failing test waits this long.
PATIENCE = 60
_handed_out = set()


def until(condition, what, patience=PATIENCE):
    """The first true value that `condition` gives."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    if port in _handed_out:
        return free_port()
    _handed_out.add(port)
    return port
