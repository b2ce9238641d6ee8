from collections.abc import Sequence

from django.db import transaction

from games.accounts.models import Player
from games.models import Game, Notice, NoticeKind
from games.play.hosted import HostedGame
from games.play.notices import leave
from notifications.models import Unsubscription


def is_subscribed(player: Player, game: Game) -> bool:
    return not Unsubscription.objects.filter(player=player, game=game).exists()


def unsubscribe(player: Player, game: Game) -> None:
    Unsubscription.objects.get_or_create(player=player, game=game)


@transaction.atomic
def subscribe(player: Player, game: Game) -> None:
    """Whatever the game is waiting for from this player is asked again."""
    deleted, _ = Unsubscription.objects.filter(player=player, game=game).delete()
    hosted = HostedGame(game)
    seat, situation = hosted.find_seat(player), hosted.situation
    if not (deleted and seat and hosted.awaits(seat.number)):
        return
    if situation.decision:
        kind = NoticeKind.PROMPT
    else:
        kind = NoticeKind.DECLINED if situation.seats[seat.number].joined else NoticeKind.INVITATION
    leave([Notice(kind=kind, player=player, game=game, seq=situation.decision or 0)])


def are_unwanted(notices: Sequence[Notice]) -> bool:
    """Of the notices for one letter. What answers the player's own mail always goes out."""
    first = notices[0]
    if first.game is None or any(notice.solicited for notice in notices):
        return False
    return not is_subscribed(first.player, first.game)
