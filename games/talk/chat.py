"""Table talk. It sends no mail of its own, and rides along with the next."""

from uuid import UUID

from django.db.models import QuerySet

from games.accounts.models import Player
from games.errors import LimitReached
from games.models import ChatLine
from games.models.talk import MAX_TEXT_LENGTH
from games.play.sitting import sit
from games.rates.quotas import require_room_today
from games.text import clean_line

MAX_LINES_A_DAY = 30
MAX_LINES_A_GAME = 1000


def say(player: Player, game_id: UUID, text: str) -> ChatLine:
    # Under the game's lock ids rise in the order of commit, so a reader can resume after one.
    with sit(game_id) as sitting:
        sitting.seat_of(player)
        text = clean_line(text, "A line of table talk", MAX_TEXT_LENGTH)
        _check_limits(ChatLine.objects.filter(game=game_id, speaker=player))
        return ChatLine.objects.create(
            game_id=game_id, speaker=player, text=text, seq=sitting.situation.seq
        )


def lines_of(game_id: UUID, after: int = 0) -> QuerySet[ChatLine]:
    lines = ChatLine.objects.filter(game=game_id, pk__gt=after)
    return lines.select_related("speaker").order_by("pk")


def _check_limits(own: QuerySet[ChatLine]) -> None:
    if own.count() >= MAX_LINES_A_GAME:
        raise LimitReached(f"A player may say {MAX_LINES_A_GAME:,} lines in one game.")
    require_room_today(
        own, MAX_LINES_A_DAY, f"A player may say {MAX_LINES_A_DAY} lines a day at one table."
    )
