from collections.abc import Callable
from typing import Any, cast
from urllib.parse import urlencode
from uuid import UUID

import msgspec
from rest_framework.exceptions import NotAuthenticated
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.response import Response
from rest_framework.views import APIView

from games.accounts.models import Player
from games.errors import NoSuchGame
from games.play.hosted import HostedGame
from games.play.idempotency import once


class PlayerView(APIView):
    @property
    def player(self) -> Player:
        return cast(Player, self.request.user)

    def hosted(self, game_id: UUID) -> HostedGame:
        return HostedGame.of(self.player, game_id)

    def page_at(self, **query: Any) -> str:
        given = {name: value for name, value in query.items() if value is not None}
        return self.request.build_absolute_uri(f"{self.request.path}?{urlencode(given)}")

    def created(self, body: msgspec.Struct, write: Callable[[], msgspec.Struct]) -> Response:
        """201 and what `write` returns, or returned the first time that this key was sent."""
        key = self.request.META.get("HTTP_IDEMPOTENCY_KEY")
        if key is None:
            return Response(write(), status=201)
        request = msgspec.json.encode([self.request.path, body])
        answer = once(self.player, key, request, lambda: msgspec.json.encode(write()).decode())
        return Response(msgspec.Raw(answer), status=201)


class SpectatorView(PlayerView):
    """Where the game is public, anybody may read it, with a token or without."""

    permission_classes = (IsAuthenticatedOrReadOnly,)

    @property
    def viewer(self) -> Player | None:
        return self.player if self.request.user.is_authenticated else None

    def hosted(self, game_id: UUID) -> HostedGame:
        try:
            return HostedGame.seen_by(self.viewer, game_id)
        except NoSuchGame:
            if self.viewer is None:
                raise NotAuthenticated from None
            raise
