"""Signing in by a mailed link."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Notice, NoticeKind
from games.play.notices import leave
from games.rates.quotas import DAY, take_turns

from .addresses import clean_address
from .models import Player, SignInLink

MINUTES = 60
MAX_OPEN = 3
MAX_A_DAY = 10
MAX_SIGN_UPS_A_DAY = 200


@transaction.atomic
def ask_for_link(address: str, destination: str = "") -> None:
    """It tells nobody whether a link was sent, since that would show who has an account."""
    address = clean_address(address)
    known = Player.objects.with_address(address)
    if not (known or _may_sign_up()):
        return
    player = known or Player.objects.enrol(address)
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()
    if open_links().filter(player=player).count() >= MAX_OPEN:
        return
    if _of_a_day().filter(player=player).count() >= MAX_A_DAY:
        return
    link = SignInLink.objects.create(
        player=player, secret=secrets.token_hex(20), destination=destination, signs_up=not known
    )
    leave([Notice(kind=NoticeKind.SIGN_IN, player=player, seq=link.pk, solicited=True)])


def open_links() -> QuerySet[SignInLink]:
    since = timezone.now() - timedelta(minutes=MINUTES)
    return SignInLink.objects.filter(created_at__gt=since).select_related("player")


@transaction.atomic
def use_link(secret: str) -> SignInLink | None:
    """The player's other links go with it. Of two requests at once, one gets it."""
    link = open_links().filter(secret=secret).first()
    if link is None or not SignInLink.objects.filter(player=link.player).delete()[0]:
        return None
    return link


def _of_a_day() -> QuerySet[SignInLink]:
    return SignInLink.objects.filter(created_at__gt=timezone.now() - DAY)


def _may_sign_up() -> bool:
    if not settings.OPEN_SIGNUP:
        return False
    take_turns(["sign-ups"])
    return _of_a_day().filter(signs_up=True).count() < MAX_SIGN_UPS_A_DAY
