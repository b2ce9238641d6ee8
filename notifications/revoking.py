"""The mails of a seat that was handed over stop working, for good."""

from engine.briefing.sections import Item, Section
from games.accounts.models import Player
from games.models import Game, Notice, NoticeKind
from games.play.notices import leave

from . import remarks
from .models import Letter


def revoke(game: Game, player: Player, substitute: Player) -> None:
    letters = Letter.objects.filter(game=game, player=player)
    letters.filter(due_at__isnull=False).delete()
    letters.update(revoked=True)
    news = Section(
        "Your seat has been handed over",
        [
            Item("The game", game.name),
            Item("Your substitute", substitute.shown_name),
            "You will hear no more of that game, and replies to its mails no longer count.",
        ],
    )
    leave([Notice(kind=NoticeKind.SEAT, player=player, remarks=remarks.stored([news]))])
