from typing import TYPE_CHECKING

from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from games.rates.callers import count_request

if TYPE_CHECKING:
    from rest_framework.views import APIView


class SharedThrottle(BaseThrottle):
    """A view's `cost` is a rate that counts besides that of all requests."""

    def allow_request(self, request: Request, view: "APIView") -> bool:
        count_request(request, getattr(view, "cost", None))
        return True
