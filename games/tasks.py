from celery import shared_task
from django.dispatch import receiver

from .background.waking import wake
from .play.bots import play_due_turns
from .play.idempotency import expire_keys
from .play.invitations import expire_invitations
from .play.notices import bot_asked


@shared_task
def move_bots() -> int:
    return play_due_turns()


@shared_task
def expire() -> int:
    return expire_keys() + expire_invitations()


@receiver(bot_asked)
def _wake_bots(**_: object) -> None:
    wake(move_bots)
