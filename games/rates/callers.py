"""Whom a request is counted against."""

from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import cast

from django.http import HttpRequest
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from games.accounts.models import Player

from .allowed import ANONYMOUS_REQUESTS, REQUESTS, Rate
from .counting import count

# One subscriber has at least this much of IPv6's addresses.
_NETWORK_BITS = 64


def count_request(request: HttpRequest, cost: Rate | None) -> None:
    caller = caller_of(request)
    count(REQUESTS if request.user.is_authenticated else ANONYMOUS_REQUESTS, caller)
    if cost:
        count(cost, caller)


def caller_of(request: HttpRequest) -> str:
    user = request.user
    return as_caller(user) if isinstance(user, Player) else address_of(request)


def as_caller(player: Player) -> str:
    return f"player {player.pk}"


def address_of(request: HttpRequest) -> str:
    """X-Forwarded-For is believed only as far back as NUM_PROXIES says."""
    try:
        address = ip_address(BaseThrottle().get_ident(cast(Request, request)))
    except ValueError:
        return "no address"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), _NETWORK_BITS), strict=False))
    return str(address)
