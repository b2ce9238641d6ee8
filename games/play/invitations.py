"""Limits on invitations, which are the only mail that we send to strangers."""

from datetime import timedelta

from django.utils import timezone

from games.accounts.models import Player
from games.errors import LimitReached
from games.models import Game, Invitation

WINDOW = timedelta(days=1)
MAX_FROM_A_SENDER = 100
MAX_TO_AN_ADDRESS = 30


def count_invitation(game: Game, sender: Player, guest: Player) -> None:
    recent = Invitation.objects.filter(created_at__gt=timezone.now() - WINDOW)
    if recent.filter(sender=sender).count() >= MAX_FROM_A_SENDER:
        raise LimitReached(
            f"You have sent {MAX_FROM_A_SENDER} invitations in a day that were not accepted. "
            "Try again tomorrow."
        )
    if recent.filter(guest=guest).count() >= MAX_TO_AN_ADDRESS:
        raise LimitReached(
            f"One guest has had {MAX_TO_AN_ADDRESS} invitations in a day and not accepted "
            "them. Try again tomorrow."
        )
    Invitation.objects.create(game=game, sender=sender, guest=guest)


def accept_invitation(game: Game, guest: Player) -> None:
    Invitation.objects.filter(game=game, guest=guest).delete()


def expire_invitations() -> int:
    """Forget those that no longer count. The guests keep their seats and may still join."""
    return Invitation.objects.filter(created_at__lte=timezone.now() - WINDOW).delete()[0]
