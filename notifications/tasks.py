from celery import shared_task
from django.dispatch import receiver

from games.accounts.models import Player
from games.background.waking import wake
from games.models import Game
from games.play.notices import notices_left
from games.play.substituting import seat_handed_over

from .clocks.ticking import tick
from .incoming.doors.polling import poll
from .incoming.handling import handle_stored_mail
from .incoming.receiving import mail_received
from .outgoing.posting import post_due_mail
from .revoking import revoke


@shared_task
def send_mail() -> int:
    return post_due_mail()


@shared_task
def handle_mail() -> int:
    return handle_stored_mail()


@shared_task
def poll_mailbox() -> int:
    return poll()


@shared_task
def run_clocks() -> int:
    return tick()


@receiver(seat_handed_over)
def _revoke_tokens(game: Game, player: Player, substitute: Player, **_: object) -> None:
    revoke(game, player, substitute)


@receiver(notices_left)
def _wake_sender(**_: object) -> None:
    wake(send_mail)


@receiver(mail_received)
def _wake_handler(**_: object) -> None:
    wake(handle_mail)
