"""A player can stop one game's mail by a signed link, which cannot play, and start it again."""

import re
from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import quote

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse

from games.accounts.models import Player
from games.log.hosted import HostedGame
from games.models import Game, Notice
from games.models.statements import read_row
from games.rates import SUBSCRIPTIONS, as_caller, count
from games.write.notices import ask_again
from notifications import addressing
from notifications.models import Unsubscription

_SUBJECT = re.compile(r"(?i:unsubscribe)\s+([\w.-]+)", re.ASCII)


def unsubscribe_url(player: Player, game: Game) -> str:
    signed = _signer().sign(f"{player.pk}.{game.id.hex}")
    if addressing.may_link_to_pages():
        return f"{settings.SITE_URL}{reverse('unsubscribe', args=[signed])}"
    # In the subject, since an app that sends this mail by itself writes its own body.
    return f"mailto:{quote(settings.SERVICE_ADDRESS, safe='@')}?subject=unsubscribe%20{signed}"


def named_by_subject(subject: str) -> tuple[Player, Game] | None:
    if match := _SUBJECT.fullmatch(subject.strip()):
        with suppress(Http404):
            return named_by(match[1])
    return None


def named_by(signed: str) -> tuple[Player, Game]:
    try:
        player, game = _signer().unsign(signed).split(".")
    except BadSignature as error:
        raise Http404 from error
    return get_object_or_404(Player, pk=player), get_object_or_404(Game, pk=game)


def _signer() -> Signer:
    return Signer(salt="unsubscribe", sep=".")


def is_subscribed(player: Player, game: Game) -> bool:
    return read_row(Unsubscription, player=player.pk, game=game.pk) is None


def unsubscribe(player: Player, game: Game) -> bool:
    """Says whether they were subscribed."""
    return Unsubscription.objects.get_or_create(player=player, game=game)[1]


@transaction.atomic
def subscribe(player: Player, game: Game, door: str = "mail") -> None:
    """Each door has its own count, so whoever has seen the link cannot use up the player's."""
    if Unsubscription.objects.filter(player=player, game=game).delete()[0]:
        # Each round of stopping and starting sends two mails.
        count(SUBSCRIPTIONS, f"{as_caller(player)} {game.id} {door}")
        ask_again(HostedGame(game), player)


def are_unwanted(notices: Sequence[Notice]) -> bool:
    """Of the notices for one letter. What answers the player's own mail always goes out."""
    first = notices[0]
    if first.game is None or any(notice.solicited for notice in notices):
        return False
    return not is_subscribed(first.player, first.game)
