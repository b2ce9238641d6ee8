from typing import Any

from django.core.management import BaseCommand, CommandError
from django.template.defaultfilters import pluralize

from config.runner.migrating import migrated
from games.play.inspecting import inspect_all


class Command(BaseCommand):
    help = "Audit every stored game, and check its caches. Exits 1 and names the bad ones."
    requires_system_checks = []

    def handle(self, **_: Any) -> str:
        # The lock is not kept: a service may have to start while thousands of games are audited.
        with migrated():
            pass
        count = bad = 0
        for game_id, problem in inspect_all():
            count += 1
            if problem:
                bad += 1
                self.stdout.write(f"Game {game_id}: {problem}")
        games = f"{count} game{pluralize(count)}"
        if bad:
            raise CommandError(f"{bad} of {games} did not verify.")
        return f"Verified {games}."
