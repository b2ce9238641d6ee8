"""Which games have had news, for those who wait for it."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import chain
from typing import Self
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from games.accounts.models import Player
from games.errors import InvalidRequest
from games.log.hosted import HostedGame
from games.models import Seat, Snapshot

# A change is stamped before its commit, and by its own machine's clock. So it can come to light
# after one with a later stamp, and readers look back this far.
LATEST_COMMIT = timedelta(seconds=10)
GAMES_AT_ONCE = 100
_EPOCH = datetime.fromtimestamp(0, UTC)
_TICK = timedelta(microseconds=1)


@dataclass(frozen=True)
class Bookmark:
    """A reader has all the changes up to `floor`, and those of the later ones that are `seen`."""

    floor: datetime
    seen: frozenset[datetime] = frozenset()

    @classmethod
    def read(cls, text: str) -> Self:
        try:
            ticks, *later = (int(part, 16) * _TICK for part in text.split("."))
            return cls(_EPOCH + ticks, frozenset(_EPOCH + ticks + each for each in later))
        except (ValueError, OverflowError):
            raise InvalidRequest("Last-Event-ID is not an id that this stream has given.") from None

    def __str__(self) -> str:
        spans = [self.floor - _EPOCH, *(each - self.floor for each in sorted(self.seen))]
        return ".".join(f"{span // _TICK:x}" for span in spans)

    def past(self, stamp: datetime) -> "Bookmark":
        floor = max(self.floor, stamp - LATEST_COMMIT)
        return Bookmark(floor, frozenset(each for each in (*self.seen, stamp) if each > floor))


def bookmark_now(player: Player) -> Bookmark:
    floor = timezone.now() - LATEST_COMMIT
    return Bookmark(floor, frozenset(_stamps(player, floor).values()))


def changed_games(player: Player, bookmark: Bookmark) -> Iterator[tuple[HostedGame, Bookmark]]:
    """The oldest `GAMES_AT_ONCE`, each as it stands now, with the bookmark after it."""
    stamps = _stamps(player, bookmark.floor)
    # The stamps of games that have changed again are of no more use.
    bookmark = Bookmark(bookmark.floor, seen := bookmark.seen.intersection(stamps.values()))
    changed = [game for game, stamp in stamps.items() if stamp not in seen][:GAMES_AT_ONCE]
    for hosted in HostedGame.many(changed):
        bookmark = bookmark.past(stamps[hosted.game.id])
        yield hosted, bookmark


def _stamps(player: Player, floor: datetime) -> dict[UUID, datetime]:
    own = Q(game__in=player.seats.values("game")) | Q(game__organiser=player)
    changed = Snapshot.objects.filter(own, changed_at__gt=floor)
    rows = changed.order_by("changed_at").values_list("game", "changed_at")
    return {game: stamp for game, stamp in rows if stamp}


class ChangePoller:
    """Finds the news of all games with one query, however many clients wait."""

    def __init__(self) -> None:
        self._looked_at = timezone.now()
        self._known: set[tuple[UUID, datetime | None]] = set()

    def look(self) -> set[Hashable]:
        """The ids of the games that have changed since the last look, and of their people."""
        now = timezone.now()
        recent = Snapshot.objects.filter(changed_at__gt=min(now, self._looked_at) - LATEST_COMMIT)
        changes = set(recent.values_list("game", "changed_at"))
        games = {game for game, _ in changes - self._known}
        seats = Seat.objects.filter(game__in=games).values_list("player", "game__organiser")
        self._looked_at, self._known = now, changes
        return {*games, *chain.from_iterable(seats)}
