"""The bot's moves and hints. It thinks outside any transaction, and sees the position alone."""

import logging
from dataclasses import dataclass
from datetime import timedelta
from random import Random
from uuid import UUID

from django.conf import settings
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from engine.bots import BOTS, advise, greedy_move, planned_move
from engine.briefing import Offer
from engine.briefing.hint import hinted
from engine.game import check
from engine.rules.moves import Move
from engine.rules.names import Level
from engine.rules.state import State
from games import stopping
from games.accounts.models import Player
from games.errors import HintsOff
from games.jobs import Queue, SpareTime, by_owner
from games.log import store
from games.log.hosted import HostedGame
from games.log.lifecycle import Channel
from games.models import BotTurn, Notice, NoticeKind, Seat
from games.rates import HINTS, as_caller, count
from games.write.transaction import change_game

from .moves import play_submission, require_turn

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Hint:
    decision: int
    offer: Offer


def bot_rng(game_id: UUID, decision: int) -> Random:
    """The bot's own chance. It owes nothing to the seed, and is the same each time it is asked."""
    return Random(f"{game_id} {decision}")


def hint(player: Player, game_id: UUID) -> Hint:
    count(HINTS, as_caller(player))
    hosted = HostedGame.of(player, game_id)
    if not hosted.game.hints:
        raise HintsOff
    situation, decision = hosted.situation, hosted.situation.decision or 0
    require_turn(situation, hosted.seat_of(player).number, decision)
    advice = advise(situation.state, bot_rng(game_id, decision))
    return Hint(decision, hinted(situation.state, advice))


def play_due_turns() -> int:
    """People take turns, and so do their games. Those left to the bot alone get spare time."""
    awaited = BotTurn.objects.filter(unattended=False).annotate(person=first_person())
    attended = Queue(awaited, _play, ("person", "game"), by_owner)
    alone = Queue(BotTurn.objects.filter(unattended=True), _play)
    spare_time = SpareTime(alone, is_prompting)
    while not stopping.is_set():
        if turns := attended.turns():
            attended.do_first(turns)
        elif not spare_time.step():
            break
    return attended.done + alone.done


def first_person() -> Subquery:
    """Who answers for a job's game in a queue, so that many games earn nobody more turns."""
    seats = Seat.objects.filter(game=OuterRef("game"), player__isnull=False)
    return Subquery(seats.order_by("number").values("player")[:1])


def is_prompting() -> bool:
    """Whether a prompt is being written, or is about to be."""
    soon = timezone.now() + timedelta(seconds=settings.LEASE_SECONDS)
    return Notice.objects.filter(kind=NoticeKind.PROMPT, due_at__lte=soon, error="").exists()


def _play(turn: BotTurn) -> None:
    situation = store.load(turn.game_id)
    seat = situation.asked_seat
    if situation.decision == turn.decision and seat is not None:
        move = _think(situation.state, situation.seats[seat].level, turn)
        with change_game(turn.game_id) as change:
            # A person may have taken the seat meanwhile, which deletes the turn.
            if change.situation.decision == turn.decision and change.left_to_bot:
                play_submission(change, seat, [str(move)], Channel.BOT, turn.created_at)
    turn.delete()


def _think(state: State, level: Level | None, turn: BotTurn) -> Move:
    bot = BOTS[level] if level else planned_move
    try:
        return check(state, bot(state, bot_rng(turn.game_id, turn.decision)))
    except Exception:
        # It would fail alike at every retry, and a weaker move is better than a stalled game.
        logger.exception("The bot failed at decision %s of game %s", turn.decision, turn.game_id)
        return greedy_move(state, bot_rng(turn.game_id, turn.decision))
