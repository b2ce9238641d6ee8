"""The pages count against the same rates as the API."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from games.background.outages import DATABASE_OUTAGE
from games.errors import TooOften
from games.rates.allowed import ACCOUNT_EXPORTS, HINTS, HISTORIES, SIGN_INS, Rate
from games.rates.callers import address_of, count_request
from games.rates.counting import count

from .outage import out_of_service

# The API counts for itself. A monitor, and a provider that brings mail, are never turned away.
_UNCOUNTED = ("/api/", "/anymail/", "/healthz", "/livez", "/metrics")
_SIGNING_IN = {"sign-in", "by_password"}
_COSTS = {
    "game-hint": HINTS,
    "game-export": HISTORIES,
    "game-record": HISTORIES,
    "download-account": ACCOUNT_EXPORTS,
}


class ThrottlingMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        if request.path_info.startswith(_UNCOUNTED):
            return None
        assert request.resolver_match
        page = request.resolver_match.url_name or ""
        try:
            count_request(request, _cost_of(page))
            if request.method == "POST" and page in _SIGNING_IN:
                count(SIGN_INS, address_of(request))
        except TooOften as refusal:
            return self.process_exception(request, refusal)
        except DATABASE_OUTAGE as error:
            # Django tells other middleware only of what a view raises.
            return out_of_service(error)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, TooOften):
            return None
        response = render(request, "429.html", {"refusal": error}, status=429)
        response["Retry-After"] = str(error.retry_after)
        return response


def _cost_of(page: str) -> Rate | None:
    return HISTORIES if page.startswith("history") else _COSTS.get(page)
