"""The bot's moves. It thinks outside the game's lock, and sees the position alone."""

from random import Random

from engine.bots import greedy_move
from games.background.jobs import work_off
from games.log import store
from games.log.lifecycle import Channel
from games.models import BotTurn

from .moving import play_submission
from .sitting import sit


def play_due_turns() -> int:
    return work_off(BotTurn.objects.all(), _play)


def _play(turn: BotTurn) -> None:
    situation = store.load(turn.game_id)
    seat = situation.asked_seat
    if situation.decision == turn.decision and seat is not None:
        move = greedy_move(situation.state, Random(f"{turn.game_id} {turn.decision}"))
        with sit(turn.game_id) as sitting:
            if sitting.situation.decision == turn.decision:
                play_submission(sitting, seat, [str(move)], Channel.BOT)
    turn.delete()
