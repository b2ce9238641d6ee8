from celery import shared_task
from django.dispatch import receiver

from games.background.waking import wake
from games.play.notices import notices_left

from .incoming.doors.polling import poll
from .incoming.handling import handle_stored_mail
from .incoming.receiving import mail_received
from .outgoing.posting import post_due_mail


@shared_task
def send_mail() -> int:
    return post_due_mail()


@shared_task
def handle_mail() -> int:
    return handle_stored_mail()


@shared_task
def poll_mailbox() -> int:
    return poll()


@receiver(notices_left)
def _wake_sender(**_: object) -> None:
    wake(send_mail)


@receiver(mail_received)
def _wake_handler(**_: object) -> None:
    wake(handle_mail)
