from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from config.runner.migrating import migrated
from notifications.operating import queue

_TIME = "%Y-%m-%d %H:%M UTC"


class Command(BaseCommand):
    help = "Show the mail that is stuck or has failed, going out and coming in."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--retry", action="store_true", help="make it due again now")

    def handle(self, *, retry: bool, **_: Any) -> str:
        with migrated():
            lines = [_shown(trouble) for trouble in queue.troubles()] or ["No mail is stuck."]
            if retry:
                lines.append(f"Due again now: {queue.retry()}.")
        return "\n".join(lines)


def _shown(trouble: queue.Trouble) -> str:
    future = f"next try {trouble.next_try:{_TIME}}" if trouble.next_try else "given up"
    past = f"from {trouble.since:{_TIME}}, tries: {trouble.attempts}"
    return f"{trouble.what}, {past}, {future}\n    {trouble.error}"
