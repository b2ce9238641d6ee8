"""A player's games, a page at a time."""

from games.accounts.models import Player
from games.models import Seat

from .hosted import HostedGame

PAGE_SIZE = 20


def games_of(
    player: Player, *, awaited: bool | None = None, cursor: int | None = None
) -> tuple[list[HostedGame], int | None]:
    """The newest first, and the cursor of the next page if there is one."""
    seats = Seat.objects.filter(player=player).select_related("game").order_by("-id")
    if awaited is not None:
        seats = seats.filter(awaited=awaited)
    if cursor is not None:
        seats = seats.filter(id__lt=cursor)
    found = list(seats[: PAGE_SIZE + 1])
    page = found[:PAGE_SIZE]
    return [HostedGame(seat.game) for seat in page], page[-1].pk if found != page else None
