"""Open tables: seats that anybody may take, from the list or through a link."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from engine.briefing.sections import Section
from games.accounts.models import Player
from games.errors import InvalidRequest, WrongMoment
from games.log.hosted import HostedGame
from games.log.lifecycle import Abandoned, Status
from games.models import Access, Game, NoticeKind, Seat
from games.play import lobby
from games.write.notices import notify, to_remarks
from games.write.transaction import change_game

TIME_TO_FILL = timedelta(days=14)
PAGE_SIZE = 50
_CLOSED = Section(
    "The table is closed", [f"An open seat was not taken within {TIME_TO_FILL.days} days."]
)


def open_tables(cursor: int = 0) -> tuple[list[HostedGame], int | None]:
    """A page, the longest waiting first, and the cursor of the next if there is one."""
    games = _listed().order_by("created_at", "pk").values_list("pk", flat=True)
    found = list(games[cursor : cursor + PAGE_SIZE + 1])
    following = cursor + PAGE_SIZE if len(found) > PAGE_SIZE else None
    return HostedGame.many(found[:PAGE_SIZE]), following


def _listed() -> QuerySet[Game]:
    offered = Seat.objects.filter(offered_at__isnull=False).values("game")
    return Game.objects.filter(id__in=offered, access=Access.LISTED)


def table_called(handle: str) -> UUID:
    """Finds a listed table. A full one is found too, so that the refusal can say so."""
    named = {"id__startswith": handle.removeprefix("#")}
    game = _listed().filter(**named).first()
    game = game or Game.objects.filter(access=Access.LISTED, **named).first()
    if game is None:
        raise InvalidRequest(f"There is no open table {handle}. 'tables' lists them.")
    return game.id


def closes_at(hosted: HostedGame) -> datetime | None:
    offers = [seat.offered_at for seat in hosted.seats if seat.offered_at]
    return min(offers) + TIME_TO_FILL if offers and not hosted.situation.begun else None


@transaction.atomic
def admit(hosted: HostedGame, address: str) -> None:
    """Whoever has the link may open an account. It counts as an invitation of the creator's."""
    if not (hosted.situation.on_offer and (creator := hosted.creator)):
        raise WrongMoment("This table has no open seat any more.")
    lobby.count_invitations(hosted.game, creator, Player.objects.enrol(address))


def close_unfilled_tables() -> None:
    late = Seat.objects.filter(offered_at__lte=timezone.now() - TIME_TO_FILL)
    for game_id in set(late.filter(game__status=Status.INVITING).values_list("game", flat=True)):
        with change_game(game_id) as change:
            if (end := closes_at(change)) and end <= timezone.now():
                change.record(Abandoned(change.game.seed))
                readers = filter(None, [*change.players, change.game.organiser])
                notify(NoticeKind.ANSWER, readers, change.game, remarks=to_remarks([_CLOSED]))
