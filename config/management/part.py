"""What the commands that run one part of the service have in common."""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config.runner.migrating import migrate_and_disconnect


class PartCommand(BaseCommand):
    # Some checks open the database, which must wait for the migration's lock.
    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        if not settings.REDIS_URL:
            raise CommandError(
                "Parts that run apart wake each other through Redis. "
                "Set REDIS_URL, or run them all with `glacierpost serve`."
            )
        migrate_and_disconnect()
        return super().execute(*args, **options)

    def greet(self, part: str) -> None:
        self.stdout.write(f"Glacier Post is running: {part}.")
        self.stdout.flush()
