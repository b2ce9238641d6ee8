from aiosmtpd.controller import Controller

from .waiting import free_port


class LoopbackSmtp:
    """An SMTP server on a free port while it is entered. A subclass has the handlers."""

    def __init__(self, **options):
        self._controller = Controller(self, "127.0.0.1", free_port(), **options)
        self.port = self._controller.port
        self.url = f"smtp://127.0.0.1:{self.port}"

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *_):
        self._controller.stop()
