"""Take every clock that is due one step further."""

from functools import partial

from django.utils import timezone

from games.background.jobs import work_off
from games.clocks.expiring import expire
from games.clocks.outages import beat
from games.clocks.running import AWAITED_MAIL, look_again, remind, told
from games.models import Clock, Stage

from .inbound import Inbound
from .outbound import is_in_the_post


def tick() -> int:
    return work_off(Clock.objects.all(), partial(_step, Inbound()))


def _step(inbound: Inbound, clock: Clock) -> None:
    # At each step, for the machine may have slept since the last.
    beat()
    if clock.stage in AWAITED_MAIL:
        (look_again if is_in_the_post(clock) else told)(clock)
    elif clock.stage == Stage.RUNNING:
        remind(clock)
    elif clock.stage == Stage.WARNED:
        _judge(inbound, clock)


def _judge(inbound: Inbound, clock: Clock) -> None:
    if clock.expires_at > timezone.now():
        look_again(clock, clock.expires_at)
    elif inbound.catch_up(clock.expires_at):
        expire(clock, mail_handled_until=clock.expires_at)
    else:
        look_again(clock)
