"""Addresses that take no mail. Writing on to them would get all our mail taken for spam."""

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from engine.briefing.sections import Section
from games import prepared
from games.accounts.models import Player
from games.log.seats import Status
from games.models import Notice, NoticeKind
from games.play.hosted import HostedGame
from games.play.notices import leave

from . import remarks
from .models import BouncingAddress, Letter

MAX_BOUNCES = 3


def is_stopped(address: str) -> bool:
    return any(row.stopped for row in _bouncing(address))


@prepared.reading
def _bouncing(address: str) -> QuerySet[BouncingAddress]:
    return BouncingAddress.objects.filter(address=address)


@transaction.atomic
def count_bounce(letter: Letter, error: str) -> None:
    """A letter counts once, however many reports of it come."""
    first = Letter.objects.filter(pk=letter.pk, undeliverable_at=None)
    if not first.update(undeliverable_at=timezone.now(), due_at=None, error=error):
        return
    BouncingAddress.objects.get_or_create(address=letter.address)
    address = BouncingAddress.objects.filter(address=letter.address)
    address.update(bounces=F("bounces") + 1)
    if address.filter(stopped=False, bounces__gte=MAX_BOUNCES).update(stopped=True):
        _tell_tables(letter.player)


def resume(player: Player) -> None:
    """The player has written, so the count starts again and what awaits them is sent again."""
    stopped = is_stopped(player.email)
    BouncingAddress.objects.filter(address=player.email).delete()
    if stopped:
        seats = player.seats.filter(awaited=True).select_related("game")
        leave([_asking_again(player, HostedGame(seat.game)) for seat in seats])


def _asking_again(player: Player, hosted: HostedGame) -> Notice:
    decision = hosted.situation.decision
    kind = NoticeKind.PROMPT if decision else NoticeKind.INVITATION
    return Notice(kind=kind, player=player, game=hosted.game, seq=decision or 0)


def _tell_tables(player: Player) -> None:
    seats = player.seats.filter(game__status__in=(Status.INVITING, Status.PLAYING))
    news = Section(
        "A player gets no mail",
        [
            f"Our mail to {player.shown_name} keeps coming back, so we have stopped sending it. "
            "If you can reach them another way, ask them to write to us: any mail from them "
            "starts it again."
        ],
    )
    leave(
        [
            Notice(
                kind=NoticeKind.ANSWER, player=other, game=seat.game, remarks=remarks.stored([news])
            )
            for seat in seats.select_related("game")
            for other in HostedGame(seat.game).players
            if other != player
        ]
    )
