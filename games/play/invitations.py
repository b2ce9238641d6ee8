"""Limits on invitations, which are the only mail that we send to strangers."""

from games.accounts.models import Player
from games.models import Game, Invitation
from games.rates.quotas import require_room_today, take_turns

MAX_FROM_A_SENDER = 100
MAX_TO_AN_ADDRESS = 30


def count_invitations(game: Game, sender: Player, *guests: Player) -> None:
    """All of a transaction's in one call, so that its turns are taken in one order."""
    if guests:
        take_turns(f"invitations {player.pk}" for player in (sender, *guests))
    for guest in guests:
        require_room_today(
            Invitation.objects.filter(sender=sender),
            MAX_FROM_A_SENDER,
            f"You have sent {MAX_FROM_A_SENDER} invitations in a day that were not accepted. "
            "Try again tomorrow.",
        )
        require_room_today(
            Invitation.objects.filter(guest=guest),
            MAX_TO_AN_ADDRESS,
            f"One guest has had {MAX_TO_AN_ADDRESS} invitations in a day and not accepted "
            "them. Try again tomorrow.",
        )
        Invitation.objects.create(game=game, sender=sender, guest=guest)


def accept_invitation(game: Game, guest: Player) -> None:
    Invitation.objects.filter(game=game, guest=guest).delete()
