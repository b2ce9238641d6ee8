"""Anymail's routes, behind the secret. With no secret set there are none."""

import logging
from collections.abc import Callable
from http import HTTPStatus

from anymail.exceptions import AnymailConfigurationError
from anymail.utils import get_request_basic_auth
from django.conf import global_settings, settings
from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import resolve
from django.utils.crypto import constant_time_compare
from django.views.decorators.csrf import csrf_exempt

from notifications.faults import presentable

from . import provider_events  # noqa: F401  (its receivers must hear every post)

logger = logging.getLogger(__name__)

PREFIX = "anymail/"
View = Callable[[HttpRequest], HttpResponse]
# Anymail's views take the shape of a post on trust.
_MALFORMED = (LookupError, ValueError, TypeError, AttributeError, AnymailConfigurationError)


@csrf_exempt
def webhook(request: HttpRequest, route: str) -> HttpResponse:
    if not settings.WEBHOOK_SECRET:
        raise Http404
    # Before the body is parsed. Some providers send the secret only after a challenge.
    if not constant_time_compare(get_request_basic_auth(request) or "", settings.WEBHOOK_SECRET):
        response = _refusal(HTTPStatus.UNAUTHORIZED, "The webhook's secret is missing or wrong.")
        response["WWW-Authenticate"] = 'Basic realm="mail"'
        return response
    view: View = resolve(f"/{route}", "anymail.urls").func
    try:
        return view(request)
    except _MALFORMED as error:
        problem = presentable(f"{type(error).__name__}: {error}")
        logger.warning("A provider's post was not understood: %s", problem)
        return _refusal(HTTPStatus.BAD_REQUEST, f"The post was not understood. {problem}")


def small_bodies_elsewhere(get_response: View) -> View:
    """Django has one limit for all bodies. It is raised for mail, and this keeps the old one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        large = length.isdecimal() and int(length) > global_settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        # The API has a lower limit of its own, and its own way of refusing.
        if large and not request.path.startswith((f"/{PREFIX}", "/api/")):
            raise RequestDataTooBig("The body is too large.")
        return get_response(request)

    return middleware


def _refusal(status: HTTPStatus, reason: str) -> HttpResponse:
    return HttpResponse(reason, status=status, content_type="text/plain")
