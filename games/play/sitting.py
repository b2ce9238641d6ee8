"""One transaction at a game: lock, load, decide, append, project, leave notices."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from engine.chance import SeededChance
from engine.events import Event
from games.errors import NoSuchGame
from games.log import store
from games.log.format import Entry, timestamp
from games.log.lifecycle import Lifecycle
from games.models import Game

from .hosted import HostedGame
from .notices import announce
from .projections import project


class Sitting(HostedGame):
    """A locked game, and the entries that will be appended when the sitting ends."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.new: list[Entry] = []
        self._at = timestamp(timezone.now())

    @property
    def seed(self) -> bytes:
        return bytes.fromhex(self.game.seed)

    @property
    def chance(self) -> SeededChance:
        return SeededChance(self.seed)

    def record(self, fact: Lifecycle | Event) -> None:
        entry = Entry(self.situation.seq + 1, self._at, fact)
        self.situation.apply(entry)
        self.new.append(entry)

    def record_decided(self, event: Event) -> None:
        """Record an event that the engine has already applied to the state."""
        entry = Entry(self.situation.seq + 1, self._at, event)
        self.situation.reach(entry)
        self.new.append(entry)


@contextmanager
def sit(game_id: UUID) -> Iterator[Sitting]:
    """If the block raises, nothing is written."""
    with transaction.atomic():
        # NO KEY lets workers insert rows that point at the game while it is locked.
        locked = Game.objects.select_for_update(no_key=True)
        try:
            sitting = Sitting(locked.get(id=game_id))
        except Game.DoesNotExist:
            raise NoSuchGame from None
        yield sitting
        if sitting.new:
            store.append(game_id, sitting.situation, sitting.new)
            project(sitting)
            announce(sitting, sitting.new)
