from celery import shared_task
from django.dispatch import receiver

from .accounts.other_addresses import expire_requests
from .accounts.signing_in import expire_links
from .background.waking import wake
from .clocks.absence import expire_absences
from .clocks.outages import beat
from .picture.requests import draw_requested, picture_requested
from .picture.store import expire_pictures
from .play.abandoning import expire_agreements
from .play.bots import play_due_turns
from .play.idempotency import expire_keys
from .play.invitations import expire_invitations
from .play.notices import bot_asked


@shared_task
def move_bots() -> int:
    return play_due_turns()


@shared_task
def draw_pictures() -> int:
    return draw_requested()


@shared_task
def heartbeat() -> None:
    beat()


@shared_task
def expire() -> int:
    return (
        expire_keys()
        + expire_invitations()
        + expire_agreements()
        + expire_requests()
        + expire_links()
        + expire_pictures()
        + expire_absences()
    )


@receiver(bot_asked)
def _wake_bots(**_: object) -> None:
    wake(move_bots)


@receiver(picture_requested)
def _wake_drawing(**_: object) -> None:
    wake(draw_pictures)
