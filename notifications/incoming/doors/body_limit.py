"""Django has one limit for all bodies. It is raised for mail, and this keeps the old one."""

from django.conf import global_settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse

from .webhook import PREFIX, View


def small_bodies_elsewhere(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        large = length.isdecimal() and int(length) > global_settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        # The API has a lower limit of its own, and its own way of refusing.
        if large and not request.path.startswith((f"/{PREFIX}", "/api/")):
            raise RequestDataTooBig("The body is too large.")
        return get_response(request)

    return middleware
