"""A player's one private note for a game."""

from uuid import UUID

from games.accounts.models import Player
from games.models import Memo
from games.models.talk import MAX_TEXT_LENGTH
from games.play.hosted import HostedGame
from games.text import clean_line, one_line


def keep_memo(player: Player, game_id: UUID, text: str) -> str:
    """It replaces the last. An empty one only clears that."""
    game = HostedGame.of(player, game_id).game
    if not one_line(text):
        Memo.objects.filter(game=game, player=player).delete()
        return ""
    text = clean_line(text, "A memo", MAX_TEXT_LENGTH)
    Memo.objects.update_or_create(game=game, player=player, defaults={"text": text})
    return text


def memo_of(player: Player, game_id: UUID) -> str:
    memo = Memo.objects.filter(game=game_id, player=player).first()
    return memo.text if memo else ""
