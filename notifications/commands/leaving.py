"""Resigning, and handing a seat over, by mail."""

from datetime import timedelta

from django.utils import timezone

from engine.briefing.sections import Item, Offer
from games.models import NoticeKind
from games.play import leaving
from games.play.hosted import HostedGame
from games.play.substituting import hand_over

from .grammar.leaving import Resign, Substitute
from .visit import Visit

CONFIRMATION_LIFETIME = timedelta(days=7)


def resign(visit: Visit, _: Resign) -> None:
    letter = visit.letter
    asked = letter and letter.kind == NoticeKind.RESIGNING and letter.created_at
    if asked and timezone.now() - asked < CONFIRMATION_LIFETIME:
        leaving.resign(visit.player, visit.game)
        visit.did("You have confirmed that you resign.")
        return
    leaving.check_resigning(HostedGame.of(visit.player, visit.game), visit.player)
    visit.answer_kind = NoticeKind.RESIGNING
    visit.tell(
        "Do you want to resign?",
        "You have not resigned yet. If you do, the bot plays your seat to the end, and you cannot "
        "take it back. To play on, ignore this mail.",
        Offer(
            "resign",
            f"to this very mail confirms it, within {CONFIRMATION_LIFETIME.days} days.",
            lead="Replying",
        ),
        Item("To let a friend play on in your place", "'substitute ADDRESS'."),
        Item("To take a break", "'away until DATE'."),
    )


def substitute(visit: Visit, command: Substitute) -> None:
    hosted = hand_over(visit.player, visit.game, command.address, command.animal)
    visit.did(Item("You have handed the seat to", f"{command.address}."))
    if hosted.find_seat(visit.player) is None:
        visit.game_id = None
