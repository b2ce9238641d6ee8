"""Submissions: the moves of one request or mail."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from engine.errors import MoveError
from engine.events import Asked
from games.accounts.models import Player
from games.clocks.expiring import count_miss
from games.errors import InvalidRequest, MoveRefused, NotYourTurn, StaleDecision
from games.log.lifecycle import Channel, SeatMoved
from games.log.seats import Status
from games.log.situation import Situation
from games.monitoring.latency import note_submission, timed

from .hosted import HostedGame
from .sitting import Sitting, sit

MAX_MOVES = 50

_NO_DECISION = {
    Status.INVITING: "The game has not begun: not everybody has joined.",
    Status.FINISHED: "The game is over.",
    Status.ABANDONED: "The game was abandoned.",
}


@dataclass(frozen=True)
class Submitted:
    hosted: HostedGame
    played: list[SeatMoved]
    unplayed: list[str]


def submit(
    player: Player, game_id: UUID, decision: int, moves: Sequence[str], channel: Channel
) -> Submitted:
    with timed(), sit(game_id) as sitting:
        seat = sitting.seat_of(player).number
        require_turn(sitting.situation, seat, decision)
        return play_submission(sitting, seat, moves, channel)


def require_decision(situation: Situation) -> Asked:
    if situation.asked is None:
        raise StaleDecision(_NO_DECISION[situation.status])
    return situation.asked


def require_turn(situation: Situation, seat: int, decision: int) -> None:
    asked = require_decision(situation)
    waiting = f"The game now waits for the {asked.animal} to answer {asked.decision}"
    if decision != situation.decision:
        problem = "has passed" if decision <= situation.seq else "has not been asked"
        raise StaleDecision(
            f"Decision {decision} {problem}. {waiting} (decision {situation.decision})."
        )
    if seat != situation.asked_seat:
        raise NotYourTurn(f"It is not your move. {waiting}.")
    if situation.seats[seat].bot:
        raise NotYourTurn("The bot is playing your seat.")


def check_length(moves: Sequence[str]) -> None:
    if not 1 <= len(moves) <= MAX_MOVES:
        raise InvalidRequest(f"Send 1 to {MAX_MOVES} moves at a time; this has {len(moves)}.")


def play_submission(
    sitting: Sitting, seat: int, moves: Sequence[str], channel: Channel
) -> Submitted:
    """Play until another seat is asked or something is drawn, so that no draw can be tried out."""
    check_length(moves)
    if channel is Channel.BOT:
        count_miss(sitting, seat)
    situation = sitting.situation
    submission, draws = situation.seq + 1, situation.state.draws
    played: list[SeatMoved] = []
    left = list(moves)
    while left and situation.asked_seat == seat and situation.state.draws == draws:
        move = left.pop(0)
        try:
            played += sitting.play(seat, move, channel, submission)
        except MoveError as error:
            raise MoveRefused(move, error, after=len(moves) - len(left) - 1) from error
    note_submission(channel)
    return Submitted(sitting, played, left)
