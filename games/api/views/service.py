"""What needs no token."""

from functools import cache
from typing import Any, NoReturn

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.exceptions import NotFound
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.web.policy import allow_inline_styles


class SchemaView(SpectacularAPIView):
    renderer_classes = [JSONRenderer]
    schema = None

    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return Response(_document())


@cache
def _document() -> Any:
    """Drawn once, since anybody may ask for it and drawing it is slow."""
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


class DocsView(SpectacularSwaggerSplitView):
    def finalize_response(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        response = super().finalize_response(request, *args, **kwargs)
        allow_inline_styles(response)
        return response

    def handle_exception(self, exc: Exception) -> Response:
        self.request.accepted_renderer = JSONRenderer()
        return super().handle_exception(exc)


class NoRouteView(APIView):
    schema = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> NoReturn:
        raise NotFound(
            "There is no such route. Routes end without a slash, a game's id is a UUID in lower "
            "case, and /api/v1/docs lists them all.",
            "no_such_route",
        )
