from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config.runner.migrating import migrated
from games.accounts.operators import appoint, dismiss
from games.errors import Refused


class Command(BaseCommand):
    help = "Let a player open the admin, and create the player if need be."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email", help="the player's mail address")
        parser.add_argument("--revoke", action="store_true", help="make them a player only")

    def handle(self, *, email: str, revoke: bool, **_: Any) -> str:
        try:
            with migrated():
                if revoke:
                    return f"{dismiss(email).email} is no operator."
                return f"{appoint(email).email} can sign in at {settings.SITE_URL}/admin/"
        except Refused as refusal:
            raise CommandError(refusal) from refusal
