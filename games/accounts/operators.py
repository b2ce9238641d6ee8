"""Operators are players who may open the admin."""

from games.errors import InvalidRequest

from .addresses import clean_address
from .models import Player


def player_at(address: str) -> Player:
    player = Player.objects.with_address(clean_address(address))
    if player is None:
        raise InvalidRequest(f"No player has the address {clean_address(address)}.")
    return player


def appoint(address: str) -> Player:
    player = Player.objects.enrol(address)
    Player.objects.filter(pk=player.pk).update(is_operator=True)
    return player


def dismiss(address: str) -> Player:
    player = player_at(address)
    player.is_operator = False
    if player.has_usable_password():
        player.set_unusable_password()
    player.save(update_fields=["is_operator", "password"])
    return player
