"""New prompts for a game that has moved, or has gone back to a backup."""

import logging

from games.log.situation import Situation
from games.models import Game, Notice, NoticeKind, Seat
from games.play.hosted import HostedGame
from games.play.notices import leave

logger = logging.getLogger(__name__)


def prompt_awaited(hosted: HostedGame) -> None:
    situation = hosted.situation
    seq = situation.decision or situation.seq
    leave(
        [
            Notice(kind=_asking(situation, seat), player=seat.player, game=hosted.game, seq=seq)
            for seat in hosted.seats
            if seat.player and seat.awaited
        ]
    )


def prompt_everybody() -> None:
    for game in list(Game.objects.filter(seats__awaited=True).distinct()):
        try:
            prompt_awaited(HostedGame(game))
        except (ValueError, LookupError):
            logger.exception("Game %s is damaged, so nobody was prompted", game.id)


def _asking(situation: Situation, seat: Seat) -> NoticeKind:
    """Before play, whoever has joined and is still awaited is the creator, with a seat to fill."""
    if situation.decision:
        return NoticeKind.PROMPT
    return NoticeKind.DECLINED if situation.seats[seat.number].joined else NoticeKind.INVITATION
