"""Accounts come by invitation, so an installation's first player is invited by its operator."""

from django.db import transaction

from games.models import Notice, NoticeKind
from games.play.notices import leave

from .models import Player


@transaction.atomic
def welcome(address: str) -> Player:
    player = Player.objects.enrol(address)
    leave([Notice(kind=NoticeKind.WELCOME, player=player)])
    return player
