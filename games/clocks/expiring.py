"""What happens when time runs out."""

from datetime import datetime

from games.log import store
from games.log.lifecycle import BotKept, Expired, InvitationLapsed
from games.models import Clock, Stage
from games.play.notices import ask_bot
from games.play.sitting import Sitting, sit

from .allowances import MISSES_TO_LOSE_A_SEAT
from .misses import misses_in_a_row
from .running import advance, locked


def expire(seen: Clock, mail_handled_until: datetime) -> None:
    with sit(seen.game_id) as sitting:
        if (clock := locked(seen)) is None:
            return
        if clock.expires_at > mail_handled_until:
            clock.change(due_at=clock.expires_at, attempts=0)
        elif clock.decision is None:
            seat = sitting.seat_of(clock.player)
            sitting.record(InvitationLapsed(seat.number))
            seat.player = None
            seat.save(update_fields=["player"])
        else:
            advance(clock, Stage.EXPIRED, due_at=None)
            ask_bot(sitting)


def count_miss(sitting: Sitting, seat: int) -> None:
    """The bot is about to move. Only now is it a miss, since the player could have beaten it."""
    situation = sitting.situation
    if situation.seats[seat].bot or situation.decision is None:
        return
    clock = Clock.objects.filter(game=sitting.game, decision=situation.decision)
    if clock.filter(stage=Stage.EXPIRED).exists():
        sitting.record(Expired(seat, situation.decision))
        entries = [*store.entries(sitting.game.id), *sitting.new]
        if misses_in_a_row(entries, seat) >= MISSES_TO_LOSE_A_SEAT:
            sitting.record(BotKept(seat))
