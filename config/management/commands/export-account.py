from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.runner.migrating import migrated
from games.accounts.exporting import export_account
from games.accounts.operators import player_at
from games.errors import Refused


class Command(BaseCommand):
    help = "Print all that is kept about a player, as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email", help="any of the player's addresses")

    def handle(self, *, email: str, **_: Any) -> str:
        try:
            with migrated():
                return export_account(player_at(email)).decode()
        except Refused as refusal:
            raise CommandError(refusal) from refusal
