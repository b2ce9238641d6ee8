"""What was erased, revoked or moved away, kept outside the database for when that goes back.

Each is an empty file in the data folder, named by a digest that gives no address or token away.
"""

import hashlib
import logging
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import Model
from django.db.models.signals import post_delete

from games.accounts.models import ApiToken, OtherAddress, Player
from games.models import Game, Hook
from games.players.access import dismiss
from games.players.privacy import account_closed, erase_account
from games.transfer import move_away

FOLDER = "withdrawn"
LIFETIME = timedelta(days=400)
logger = logging.getLogger(__name__)


class Kind(NamedTuple):
    name: str
    """It is part of each file's digest, so it must not change."""
    model: type[Model]
    columns: tuple[str, ...]
    """They tell a row from a later one that has been given its id."""
    withdraw: Callable[[Any], object]
    standing: dict[str, Any] = {}
    """Finds the rows that have not been withdrawn."""

    def file_of(self, row: Model) -> Path:
        key = " ".join([self.name, *(str(getattr(row, column)) for column in self.columns)])
        return Path(settings.DATA_FOLDER, FOLDER, hashlib.sha256(key.encode()).hexdigest())

    def note(self, row: Model) -> None:
        file = self.file_of(row)

        def write() -> None:
            file.parent.mkdir(exist_ok=True)
            file.touch()

        transaction.on_commit(write, robust=True)

    def cancel(self, row: Model) -> None:
        self.file_of(row).unlink(missing_ok=True)


_PERSON = ("pk", "created_at")
MOVED_GAME = Kind("moved game", Game, ("pk",), lambda game: move_away(game.pk), {"moved_at": None})
OPERATOR = Kind(
    "dismissed operator", Player, _PERSON, lambda who: dismiss(who.email), {"is_operator": True}
)
_ERASED = Kind("erased account", Player, _PERSON, erase_account)
_DELETED = [
    Kind("revoked token", ApiToken, ("digest",), ApiToken.delete),
    Kind("deleted hook", Hook, ("pk",), Hook.delete),
    Kind("removed address", OtherAddress, ("pk", "player_id", "address"), OtherAddress.delete),
    _ERASED,
]


def note_deletions() -> None:
    for kind in _DELETED:
        post_delete.connect(_note_deletion, sender=kind.model)
    account_closed.connect(_note_closing)


def _note_closing(player: Player, **_: object) -> None:
    _ERASED.note(player)


def _note_deletion(sender: type[Model], instance: Model, origin: Any, **_: object) -> None:
    """What goes with an account needs no note of its own."""
    if getattr(origin, "model", type(origin)) is sender:
        next(kind for kind in _DELETED if kind.model is sender).note(instance)


def withdraw_again() -> tuple[Counter[str], list[str]]:
    """How many of each kind had come back, and a name for each that could not be withdrawn."""
    done, failed = Counter[str](), []
    for kind in (MOVED_GAME, OPERATOR, *_DELETED):
        rows = kind.model._base_manager.filter(**kind.standing).iterator()
        for row in [row for row in rows if kind.file_of(row).exists()]:
            try:
                with transaction.atomic():
                    kind.withdraw(row)
            except (ValueError, LookupError):
                logger.exception("A damaged game holds up the %s %s", kind.name, row.pk)
                failed.append(f"{kind.name} {row.pk}")
            else:
                done[kind.name] += 1
    return done, failed


def forget_old() -> None:
    oldest = time.time() - LIFETIME.total_seconds()
    for file in Path(settings.DATA_FOLDER, FOLDER).glob("*"):
        with suppress(FileNotFoundError):
            if file.stat().st_mtime < oldest:
                file.unlink()
