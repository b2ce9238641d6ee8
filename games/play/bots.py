"""The bot's moves. It thinks outside the game's lock, and sees the position alone."""

import logging

from engine.bots import greedy_move, planned_move
from engine.game import check
from engine.moves import Move
from engine.state import State
from games.background.jobs import work_off
from games.log import store
from games.log.lifecycle import Channel
from games.models import BotTurn
from games.monitoring.latency import timed

from .hinting import whims
from .moving import play_submission
from .sitting import sit

logger = logging.getLogger(__name__)


def play_due_turns() -> int:
    return work_off(BotTurn.objects.all(), _play)


def _play(turn: BotTurn) -> None:
    situation = store.load(turn.game_id)
    seat = situation.asked_seat
    if situation.decision == turn.decision and seat is not None:
        move = _think(situation.state, turn)
        with timed(turn.created_at), sit(turn.game_id) as sitting:
            # A person may have taken the seat meanwhile, which deletes the turn.
            if sitting.situation.decision == turn.decision and sitting.left_to_bot:
                play_submission(sitting, seat, [str(move)], Channel.BOT)
    turn.delete()


def _think(state: State, turn: BotTurn) -> Move:
    try:
        return check(state, planned_move(state, whims(turn.game_id, turn.decision)))
    except Exception:
        # It would fail alike at every retry, and a weaker move is better than a stalled game.
        logger.exception("The bot failed at decision %s of game %s", turn.decision, turn.game_id)
        return greedy_move(state, whims(turn.game_id, turn.decision))
