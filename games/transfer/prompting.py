"""New prompts for a game that has moved, or has gone back to a backup."""

import logging

from games.models import Game, Notice, NoticeKind
from games.play.hosted import HostedGame
from games.play.notices import leave

logger = logging.getLogger(__name__)


def prompt_awaited(hosted: HostedGame) -> None:
    situation = hosted.situation
    kind = NoticeKind.PROMPT if situation.decision else NoticeKind.INVITATION
    seq = situation.decision or situation.seq
    leave(
        [
            Notice(kind=kind, player=seat.player, game=hosted.game, seq=seq)
            for seat in hosted.seats
            if seat.player
            and seat.awaited
            and (situation.decision or not situation.seats[seat.number].joined)
        ]
    )


def prompt_everybody() -> None:
    for game in list(Game.objects.filter(seats__awaited=True).distinct()):
        try:
            prompt_awaited(HostedGame(game))
        except (ValueError, LookupError):
            logger.exception("Game %s is damaged, so nobody was prompted", game.id)
