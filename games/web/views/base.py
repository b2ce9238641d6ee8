from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.contrib.auth.mixins import LoginRequiredMixin
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils.cache import add_never_cache_headers
from django.views import View

from games.accounts.models import Player
from games.errors import NoSuchGame, Refused, TooOften


def viewer_of(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


class PageView(View):
    """A page that depends on who looks at it. A game that they may not see is not found."""

    @property
    def visitor(self) -> Player | None:
        return viewer_of(self.request)

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            response = super().dispatch(request, *args, **kwargs)
        except NoSuchGame as error:
            raise Http404 from error
        add_never_cache_headers(response)
        return response

    @contextmanager
    def flashing_refusals(self) -> Iterator[None]:
        """A refusal ends the block, and is shown at the top of the next page."""
        try:
            yield
        except NoSuchGame:
            raise
        except Refused as refusal:
            messages.error(self.request, str(refusal))


class SignedInView(LoginRequiredMixin, PageView):
    """A stranger is sent to sign in, and comes back here afterwards."""

    @property
    def player(self) -> Player:
        assert self.visitor
        return self.visitor


@contextmanager
def refusals_beside(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """A refusal ends the block, and becomes an error of the form."""
    try:
        yield
    except TooOften:
        raise
    except Refused as refusal:
        form.add_error(field, str(refusal))
