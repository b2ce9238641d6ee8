"""API tokens. Only a digest is stored; a token is random enough to need no salt."""

import hashlib
import secrets

from .models import ApiToken, Player


def issue_token(player: Player) -> str:
    token = "gp_" + secrets.token_urlsafe(32)
    ApiToken.objects.create(player=player, digest=_digest(token))
    return token


def holder_of(token: str) -> Player | None:
    return Player.objects.filter(api_tokens__digest=_digest(token)).first()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
