"""What the bot would play in a player's place. Call it outside any transaction: it thinks."""

from dataclasses import dataclass
from random import Random
from uuid import UUID

from engine.bots import advise
from engine.briefing import Offer
from engine.briefing.hint import hinted
from games.accounts.models import Player

from .hosted import HostedGame
from .moving import require_turn


@dataclass(frozen=True)
class Hint:
    decision: int
    offer: Offer


def whims(game_id: UUID, decision: int) -> Random:
    """The bot's own chance. It owes nothing to the seed, and is the same each time it is asked."""
    return Random(f"{game_id} {decision}")


def hint(player: Player, game_id: UUID) -> Hint:
    hosted = HostedGame.of(player, game_id)
    situation, decision = hosted.situation, hosted.situation.decision or 0
    require_turn(situation, hosted.seat_of(player).number, decision)
    advice = advise(situation.state, whims(game_id, decision))
    return Hint(decision, hinted(situation.state, advice))
