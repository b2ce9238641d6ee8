from typing import Any

from django.core.management import BaseCommand
from django.template.defaultfilters import pluralize

from config.runner.migrating import migrated
from games.models import Game
from games.play.rebuilding import rebuild


class Command(BaseCommand):
    help = "Make every game's snapshot and list rows again from its log."
    requires_system_checks = []

    def handle(self, **_: Any) -> str:
        with migrated():
            ids = list(Game.objects.values_list("id", flat=True))
        for game_id in ids:
            rebuild(game_id)
        return f"Rebuilt {len(ids)} game{pluralize(len(ids))}."
