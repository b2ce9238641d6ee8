from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.runner.migrating import migrated
from games.accounts.welcoming import welcome
from games.errors import Refused


class Command(BaseCommand):
    help = "Create a player if need be, and mail them how to start a game."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email", help="the player's mail address")

    def handle(self, *, email: str, **_: Any) -> str:
        try:
            with migrated():
                return f"The welcome to {welcome(email).email} leaves as soon as the service runs."
        except Refused as refusal:
            raise CommandError(refusal) from refusal
