"""The inbox shows everybody's mail, so its address holds a secret."""

from urllib.parse import urlencode

from django.conf import settings
from django.http import Http404
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from games.accounts.models import Player


def secret() -> str:
    return salted_hmac("local inbox", "", algorithm="sha256").hexdigest()[:32]


def require_secret(given: str) -> None:
    if not (settings.LOCAL_INBOX and constant_time_compare(given, secret())):
        raise Http404


def inbox_url(player: Player | None = None) -> str:
    query = f"?{urlencode({'to': player.email}, safe='@')}" if player else ""
    return f"{settings.SITE_URL}{reverse('inbox', args=[secret()])}{query}"
