"""Opening a game to spectators, and closing it again."""

from uuid import UUID

from games.accounts.models import Player
from games.errors import LimitReached, NotAllowed
from games.models import Notice, NoticeKind

from .hosted import HostedGame
from .notices import leave
from .sitting import sit

# Each change mails the other players.
MOST_OPENINGS = 5


def set_public(creator: Player, game_id: UUID, public: bool) -> HostedGame:
    with sit(game_id) as sitting:
        game = sitting.game
        if sitting.seat_of(creator).number != sitting.situation.created.creator:
            raise NotAllowed("Only the game's creator can make it public or private.")
        if public == game.public:
            return sitting
        if public and game.openings >= MOST_OPENINGS:
            raise LimitReached(f"A game can be made public {MOST_OPENINGS} times.")
        game.public, game.openings = public, game.openings + public
        game.save(update_fields=["public", "openings"])
        others = (player for player in sitting.players if player != creator)
        leave([Notice(kind=NoticeKind.PUBLICITY, player=other, game=game) for other in others])
    return sitting
