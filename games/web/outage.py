"""What a page or a provider's webhook answers while the database is down."""

import logging
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from games.background.outages import DATABASE_OUTAGE, RETRY_SECONDS

logger = logging.getLogger(__name__)


class OutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return out_of_service(error) if isinstance(error, DATABASE_OUTAGE) else None


def out_of_service(error: Exception) -> HttpResponse:
    logger.warning("The database does not answer: %s", error)
    # Without the request, whose session is in the database.
    return HttpResponse(
        render_to_string("503.html"),
        status=HTTPStatus.SERVICE_UNAVAILABLE,
        headers={"Retry-After": RETRY_SECONDS},
    )
