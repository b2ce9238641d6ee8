"""API tokens. Only a digest is stored; a token is random enough to need no salt."""

import hashlib
import secrets

from django.db import transaction
from django.db.models import QuerySet

from games import prepared
from games.errors import InvalidRequest, LimitReached
from games.rates.quotas import take_turns
from games.text import clean_line

from .models import MAX_NAME_LENGTH, ApiToken, Player

MAX_TOKENS = 20


def issue_token(player: Player, label: str = "") -> str:
    token = "gp_" + secrets.token_urlsafe(32)
    ApiToken.objects.create(player=player, digest=_digest(token), label=label)
    return token


@transaction.atomic
def issue_own_token(player: Player, label: str) -> str:
    """At the player's request, and so with a limit that the operator does not have."""
    take_turns([f"tokens of {player.pk}"])
    if player.api_tokens.count() >= MAX_TOKENS:
        raise LimitReached(f"You may have {MAX_TOKENS} tokens. Revoke one first.")
    return issue_token(player, clean_line(label, "A token's name", MAX_NAME_LENGTH))


def revoke_token(player: Player, number: int) -> None:
    if not player.api_tokens.filter(pk=number).delete()[0]:
        raise InvalidRequest("You have no such token. It may have been revoked already.")


def holder_of(token: str) -> Player | None:
    return next(iter(_holders(_digest(token))), None)


@prepared.reading
def _holders(digest: str) -> QuerySet[Player]:
    return Player.objects.filter(api_tokens__digest=digest)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
