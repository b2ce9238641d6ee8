from typing import Any
from uuid import UUID

from celery import shared_task
from django.dispatch import receiver

from games.accounts.erasing import Erasure, account_erased, past_games_wanted
from games.accounts.exporting import account_exported
from games.accounts.models import Player
from games.background.waking import wake
from games.models import Game
from games.play.notices import notices_left
from games.play.substituting import seat_handed_over
from games.retention.expiry import expire_all

from .accounts.erasing import erase_mail, games_written_about
from .accounts.exporting import stored_mail
from .clocks.ticking import tick
from .incoming.doors.polling import poll
from .incoming.handling import handle_stored_mail
from .incoming.receiving import mail_received
from .outgoing.posting import post_due_mail
from .retention import EXPIRIES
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


@shared_task
def expire_mail() -> int:
    return expire_all(EXPIRIES)


@receiver(seat_handed_over)
def _revoke_tokens(game: Game, player: Player, substitute: Player, **_: object) -> None:
    revoke(game, player, substitute)


@receiver(account_exported)
def _export_mail(player: Player, secrets: bool, **_: object) -> dict[str, Any]:
    return stored_mail(player, texts=secrets)


@receiver(past_games_wanted)
def _name_past_games(player: Player, **_: object) -> set[UUID]:
    return games_written_about(player)


@receiver(account_erased)
def _erase_mail(erasure: Erasure, **_: object) -> None:
    erase_mail(erasure)


@receiver(notices_left)
def _wake_sender(**_: object) -> None:
    wake(send_mail)


@receiver(mail_received)
def _wake_handler(**_: object) -> None:
    wake(handle_mail)
