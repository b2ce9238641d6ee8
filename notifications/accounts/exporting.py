"""A player's stored mail, with nothing in it that would let its reader act for them."""

from typing import Any

from games.accounts.models import Player
from notifications.faults import without_secrets
from notifications.models import IncomingMail, Letter, Unsubscription

from .raw_mail import readable


def stored_mail(player: Player, *, texts: bool) -> dict[str, Any]:
    letters = player.letters.defer("html").order_by("pk")
    incoming = IncomingMail.objects.filter(player=player).order_by("pk")
    unsubscribed = Unsubscription.objects.filter(player=player)
    return {
        "unsubscribed_games": list(unsubscribed.values_list("game", flat=True)),
        "mail_to_you": [_letter(letter, texts) for letter in letters.iterator()],
        "mail_from_you": [_incoming(mail, texts) for mail in incoming.iterator(100)],
    }


def _letter(letter: Letter, text: bool) -> dict[str, Any]:
    return {
        "kind": letter.kind,
        "game": letter.game_id,
        "to": letter.address,
        "written_at": letter.created_at,
        "sent_at": letter.sent_at,
        "subject": without_secrets(letter.subject),
        "text": without_secrets(letter.text) if text else None,
    }


def _incoming(mail: IncomingMail, text: bool) -> dict[str, Any]:
    return {
        "received_at": mail.created_at,
        "outcome": mail.outcome,
        "text": without_secrets(readable(bytes(mail.raw))) if text else None,
    }
