"""What the API's views share, and how each describes itself in the OpenAPI document."""

# drf-spectacular's extension points have no type hints.
# mypy: disable-error-code="no-untyped-call"

from collections.abc import Callable, Sequence
from types import GenericAlias
from typing import Annotated, Any, Literal, TypeVar, cast
from urllib.parse import urlencode
from uuid import UUID

import msgspec
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ComponentIdentity, ResolvedComponent
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.exceptions import NotAuthenticated
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.response import Response
from rest_framework.views import APIView

from games.accounts.models import Player
from games.errors import NoSuchGame
from games.log.hosted import HostedGame
from games.play.idempotency import once

Handler = TypeVar("Handler", bound=Callable[..., Any])
IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="A repeat with the same key gets the first answer and changes nothing.",
)
_RETRY_AFTER = OpenApiParameter(
    "Retry-After",
    int,
    location=OpenApiParameter.HEADER,
    response=[429, 503],
    description="Seconds to wait. It is left out where waiting does not help.",
)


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


class Problem(msgspec.Struct):
    code: str
    detail: str
    attr: str | None


class Errors(msgspec.Struct):
    type: Literal["validation_error", "client_error", "server_error"]
    errors: list[Problem]
    nearest: Annotated[list[str], msgspec.Meta(description="For a refused move: legal ones.")] = []


_REFUSALS = {
    400: "The request is malformed.",
    401: "The token is missing or unknown.",
    403: "That is for another player to do.",
    404: "The caller has no such game, or the game has no such thing.",
    409: "It does not fit the state that the game is in now.",
    413: "The body is too large.",
    422: "A move or order is refused, or the idempotency key belongs to another request.",
    429: "A limit is reached.",
    503: "The database does not answer. Send the request again.",
}


def page_of(item: Any, name: str = "") -> Any:
    """The type of a page of a list, for the document. `next` is the URL of the following one."""
    fields: Any = [("results", GenericAlias(list, item)), ("next", str | None)]
    return msgspec.defstruct(f"{name or item.__name__}Page", fields)


def paged(results: Sequence[object], following: str | None) -> Response:
    return Response({"results": results, "next": following})


def operation(
    name: str,
    answer: Any,
    *,
    status: int = 200,
    media_type: str = "application/json",
    refusals: tuple[int, ...] = (),
    meanwhile: Any = None,
    **more: Any,
) -> Callable[[Handler], Handler]:
    """Describe a route. `refusals` are those beyond what every route of its kind can give.

    `meanwhile` is its answer, with the status 202, until the real one has been worked out.
    """
    statuses = {401, 429, 503, *refusals, *((400, 413) if "request" in more else ())}
    # An organiser is refused whatever takes a seat.
    statuses |= {403} if 404 in statuses else set()
    # Whatever creates something can be repeated safely under a key.
    keyed = [IDEMPOTENCY_KEY] if status == 201 else []
    responses = {code: OpenApiResponse(Errors, _REFUSALS[code]) for code in sorted(statuses)}
    responses |= {202: OpenApiResponse(meanwhile, "Ask again later.")} if meanwhile else {}
    more["parameters"] = [*more.get("parameters", ()), *keyed, _RETRY_AFTER]
    return extend_schema(
        operation_id=name, responses={(status, media_type): answer, **responses}, **more
    )


class StructExtension(OpenApiSerializerExtension):
    target_class = msgspec.Struct
    match_subclasses = True

    def get_name(self, auto_schema: AutoSchema, direction: str) -> str:
        return str(self.target.__name__)

    def get_identity(self, auto_schema: AutoSchema, direction: str) -> ComponentIdentity:
        # By name, since a struct inside another is registered with nothing else to go by.
        return ComponentIdentity(self.target.__name__)

    def map_serializer(self, auto_schema: AutoSchema, direction: str) -> dict[str, Any]:
        _, schemas = msgspec.json.schema_components(
            [self.target], ref_template="#/components/schemas/{name}"
        )
        own: dict[str, Any] = schemas.pop(self.target.__name__)
        for name, schema in schemas.items():
            component = ResolvedComponent(
                name, ResolvedComponent.SCHEMA, schema, ComponentIdentity(name)
            )
            auto_schema.registry.register_on_missing(component)
        return own
