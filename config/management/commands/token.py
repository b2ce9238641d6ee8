from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.runner.migrating import migrated
from games.accounts.models import Player
from games.accounts.tokens import issue_token
from games.errors import Refused


class Command(BaseCommand):
    help = "Print a new API token, and create the player if need be."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email", help="the player's mail address")

    def handle(self, *, email: str, **_: Any) -> str:
        try:
            with migrated():
                return issue_token(Player.objects.enrol(email))
        except Refused as refusal:
            raise CommandError(refusal) from refusal
