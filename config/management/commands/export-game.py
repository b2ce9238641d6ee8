import json
from argparse import ArgumentParser
from typing import Any
from uuid import UUID

from django.core.management import BaseCommand, CommandError

from config.runner.migrating import migrated
from games.errors import NoSuchGame
from games.transfer.exporting import export_game


class Command(BaseCommand):
    help = "Print a game for another server, with its people, their orders and the secret seed."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", metavar="ID", help="the game's id")

    def handle(self, *, game: str, **_: Any) -> str:
        try:
            game_id = UUID(game.strip())
        except ValueError as error:
            raise CommandError(f"{game!r} is not a game's id, which is a UUID.") from error
        try:
            with migrated():
                return json.dumps(export_game(game_id))
        except NoSuchGame as error:
            raise CommandError(f"There is no game {game_id} on this server.") from error
