from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.management.input import read_past
from games.audit import MAX_BYTES, Unreadable, read_export, read_head, verify


class Command(BaseCommand):
    help = "Audit an exported game, with no database. Exits 1 and names the first bad event."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("export", help="a file, or - for standard input")
        parser.add_argument("--head", metavar="SEQ:HASH", help="as any mail of the game prints it")

    def handle(self, *, export: str, head: str | None, **_: Any) -> str:
        try:
            kept = None if head is None else read_head(head)
            report = verify(read_export(read_past(MAX_BYTES, export)), kept)
        except Unreadable as error:
            raise CommandError(error) from error
        if report.problem:
            raise CommandError(report.problem)
        lines = ["The game verifies.", "", "Checked:", *(f"- {each}" for each in report.checked)]
        if report.unchecked:
            lines += ["", "Not checked:", *(f"- {each}" for each in report.unchecked)]
        return "\n".join(lines)
