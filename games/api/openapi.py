"""The OpenAPI document is drawn from the same types that read requests and write answers."""
# drf-spectacular's extension points have no type hints.
# mypy: disable-error-code="no-untyped-call"

from collections.abc import Callable
from typing import Any, Literal, TypeVar

import msgspec
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ComponentIdentity, ResolvedComponent
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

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


class Problem(msgspec.Struct):
    code: str
    detail: str
    attr: str | None


class Errors(msgspec.Struct):
    type: Literal["validation_error", "client_error", "server_error"]
    errors: list[Problem]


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


def operation(
    name: str,
    answer: Any,
    *,
    status: int = 200,
    media_type: str = "application/json",
    refusals: tuple[int, ...] = (),
    **more: Any,
) -> Callable[[Handler], Handler]:
    """Describe a route. `refusals` are those beyond what every route of its kind can give."""
    statuses = {401, 429, 503, *refusals, *((400, 413) if more.get("request") else ())}
    responses = {code: OpenApiResponse(Errors, _REFUSALS[code]) for code in sorted(statuses)}
    more["parameters"] = [*more.get("parameters", ()), _RETRY_AFTER]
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
