import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.runner.migrating import migrated
from games.accounts.erasing import erase_account
from games.accounts.operators import player_at
from games.errors import Refused


class Command(BaseCommand):
    help = "Erase a player and their stored mail. It asks first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email", help="any of the player's addresses")
        parser.add_argument("--yes", action="store_true", help="do not ask")

    def handle(self, *, email: str, yes: bool, **_: Any) -> str:
        try:
            with migrated():
                player = player_at(email)
            if not yes:
                _ask(player.email)
            with migrated():
                erase_account(player)
        except Refused as refusal:
            raise CommandError(refusal) from refusal
        return f"The account of {player.email} is erased."


def _ask(address: str) -> None:
    print(f"Erase {address} for good? [y/N] ", end="", flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise CommandError("Nothing was erased. Answer y, or give --yes.")
