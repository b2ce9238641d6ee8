"""Giving a game up, which takes the agreement of every person in it."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from games.accounts.models import Player
from games.errors import NotAllowed, WrongMoment
from games.log.lifecycle import Abandoned
from games.models import AgreementToAbandon, Notice, NoticeKind

from .hosted import HostedGame
from .notices import leave
from .sitting import sit

LIFETIME = timedelta(days=14)


@dataclass(frozen=True)
class Tally:
    agreed: list[Player]
    awaited: list[Player]


def abandon(player: Player, game_id: UUID) -> HostedGame:
    """Agreeing again renews the agreement, and tells nobody a second time."""
    with sit(game_id) as sitting:
        situation, number = sitting.situation, sitting.seat_of(player).number
        if not situation.live:
            raise WrongMoment(f"This game is already {situation.status}.")
        if not situation.seats[number].joined:
            raise NotAllowed("You have not joined this game. To stay out of it, decline.")
        if situation.seats[number].bot:
            raise NotAllowed("The bot is playing your seat, so the others decide this.")
        is_news = player not in tally(sitting).agreed
        AgreementToAbandon.objects.update_or_create(
            game=sitting.game, player=player, defaults={"given_at": timezone.now()}
        )
        if not (awaited := tally(sitting).awaited):
            sitting.record(Abandoned(sitting.game.seed))
        elif is_news:
            kind, game = NoticeKind.ABANDONING, sitting.game
            leave([Notice(kind=kind, player=other, game=game) for other in awaited])
    return sitting


def tally(hosted: HostedGame) -> Tally:
    """Of the people who have joined and still play. Nobody is counted once the game is over."""
    situation = hosted.situation
    if not situation.live:
        return Tally([], [])
    fresh = AgreementToAbandon.objects.filter(
        game=hosted.game, given_at__gt=timezone.now() - LIFETIME
    )
    agreed = set(fresh.values_list("player", flat=True))
    present = [n for n, seat in enumerate(situation.seats) if seat.joined and not seat.bot]
    people = [s.player for s in hosted.seats if s.player and s.number in present]
    return Tally([p for p in people if p.pk in agreed], [p for p in people if p.pk not in agreed])
