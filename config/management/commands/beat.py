from typing import Any

from config.management.part import PartCommand
from config.runner import beat


class Command(PartCommand):
    help = "Wake the workers for each sweep, until stopped."

    def handle(self, **_: Any) -> None:
        beat.run(when_ready=lambda: self.greet("the beat"))
