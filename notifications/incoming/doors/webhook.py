"""Anymail's routes, behind the secret. With no secret set there are none."""

import logging
from collections.abc import Callable
from http import HTTPStatus

from anymail.exceptions import AnymailConfigurationError
from anymail.utils import get_request_basic_auth
from django.conf import settings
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


def _refusal(status: HTTPStatus, reason: str) -> HttpResponse:
    return HttpResponse(reason, status=status, content_type="text/plain")
