"""The metrics' route, behind its token. With no token set there is none."""

from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from games.background.outages import DATABASE_OUTAGE

from .metrics import Service

View = Callable[[HttpRequest], HttpResponse]


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if not (scheme.lower() == "bearer" and constant_time_compare(token, settings.METRICS_TOKEN)):
        return HttpResponse(
            "Send GLACIERPOST_METRICS_TOKEN as a bearer token.\n",
            content_type="text/plain",
            status=HTTPStatus.UNAUTHORIZED,
            headers={"WWW-Authenticate": "Bearer"},
        )
    try:
        return HttpResponse(generate_latest(Service()), content_type=CONTENT_TYPE_PLAIN_0_0_4)
    except DATABASE_OUTAGE:
        return HttpResponse(status=HTTPStatus.SERVICE_UNAVAILABLE)


def under_any_name(get_response: View) -> View:
    """A monitor calls us by a container's name or address, which no setting can foresee."""

    def middleware(request: HttpRequest) -> HttpResponse:
        return metrics(request) if request.path_info == "/metrics" else get_response(request)

    return middleware
