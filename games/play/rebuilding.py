"""Drop a game's caches and make them again from its log."""

from uuid import UUID

from games.log import store

from .projections import project
from .sitting import sit


def rebuild(game_id: UUID) -> None:
    with sit(game_id) as sitting:
        sitting.situation = store.load_from_log(game_id)
        store.save_snapshot(game_id, sitting.situation)
        project(sitting)
