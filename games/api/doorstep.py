"""Requests that Django would fail on, or refuse as a web page, before they reach a view."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views import defaults

_PREFIX = "/api/"


def reading_all_as_json(application: WSGIApplication) -> WSGIApplication:
    """The API ignores Content-Type, and Django crashes on one with a charset such as `hex`."""

    def call(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ.get("PATH_INFO", "").startswith(_PREFIX):
            environ["CONTENT_TYPE"] = "application/json"
        return application(environ, start_response)

    return call


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not (request.path_info.startswith(_PREFIX) and isinstance(exception, DisallowedHost)):
        return defaults.bad_request(request, exception)
    detail = "That Host is not the one in this service's GLACIERPOST_URL."
    problem = {"code": "wrong_host", "detail": detail, "attr": None}
    return JsonResponse({"type": "client_error", "errors": [problem]}, status=400)
