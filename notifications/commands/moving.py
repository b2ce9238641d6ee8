"""The moves of a mail are one submission."""

from collections.abc import Sequence

from engine.briefing.sections import Item
from engine.briefing.spoken import with_corners_of
from games.errors import StaleDecision, WrongMoment
from games.log.lifecycle import Channel
from games.play.hosted import HostedGame
from games.play.moving import submit

from .answers import shortened
from .grammar import Play
from .visit import Visit


def play(visit: Visit, moves: Sequence[Play]) -> None:
    texts = [move.text for move in moves]
    try:
        submitted = submit(visit.player, visit.game, visit.decision or 0, texts, Channel.MAIL)
    except StaleDecision as stale:
        raise _too_late(visit, stale) from stale
    earth = submitted.hosted.situation.state.tiles
    for played in submitted.played:
        visit.did(Item("Played", f"{with_corners_of(earth, played.move)}."))
    if submitted.unplayed:
        visit.tell(
            "Handed back",
            "Play stopped for another player or for a draw, so these were not played. "
            "Send them again when you are asked.",
            *(Item("Not played", shortened(move)) for move in submitted.unplayed),
        )


def _too_late(visit: Visit, stale: StaleDecision) -> WrongMoment:
    if HostedGame.of(visit.player, visit.game).situation.asked is None:
        return stale
    if visit.decision is None:
        return WrongMoment("The mail that you replied to did not ask you for a move.")
    return WrongMoment("You replied to an older mail, whose decision has already been made.")
