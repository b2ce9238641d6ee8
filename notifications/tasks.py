from collections.abc import Sequence

from celery import shared_task
from django.conf import settings
from django.dispatch import receiver

from games.jobs import task_woken, wake
from games.models import Notice
from games.play.silence import tell_organisers
from games.play.talk import mail_waiting_talk
from games.upkeep.retention import expire_all
from games.write.notices import notices_enqueued

from .delivery.sending import end_the_pause, post_due_mail
from .incoming.mailbox import poll
from .incoming.storage import mail_received
from .outgoing.digests import order_due_digests
from .upkeep.deadlines import tick
from .upkeep.retention import EXPIRIES


@shared_task
def send_mail() -> int:
    return post_due_mail()


@shared_task
def handle_mail() -> int:
    # Every command loads this module, and only a worker needs the reader of replies.
    from .incoming.handling import handle_stored_mail

    return handle_stored_mail()


@shared_task
def poll_mailbox() -> int:
    return poll()


@shared_task
def run_clocks() -> int:
    count = tick()
    mail_waiting_talk()
    tell_organisers()
    order_due_digests()
    return count


@shared_task
def expire_mail() -> int:
    return expire_all(EXPIRIES)


@receiver(notices_enqueued)
def _wake_sender(notices: Sequence[Notice], **_: object) -> None:
    wake(send_mail, notices[0].game_id)


@receiver(task_woken)
def _hear_of_other_processes(task: str, **_: object) -> None:
    # With no broker the sender hears the notices themselves, and ends its pause only for a prompt.
    if task == send_mail.name and settings.REDIS_URL:
        end_the_pause()


@receiver(mail_received)
def _wake_handler(**_: object) -> None:
    wake(handle_mail)
