"""The link has a signed value of its own: mail hosts and scanners see it, and must not play."""

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse

from games.accounts.models import Player
from games.models import Game


def unsubscribe_url(player: Player, game: Game) -> str:
    signed = _signer().sign(f"{player.pk}.{game.id.hex}")
    return f"{settings.SITE_URL}{reverse('unsubscribe', args=[signed])}"


def named_by(signed: str) -> tuple[Player, Game]:
    try:
        player, game = _signer().unsign(signed).split(".")
    except BadSignature as error:
        raise Http404 from error
    return get_object_or_404(Player, pk=player), get_object_or_404(Game, pk=game)


def _signer() -> Signer:
    return Signer(salt="unsubscribe", sep=".")
