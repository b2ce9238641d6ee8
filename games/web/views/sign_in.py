from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from games.accounts import signing_in
from games.web.forms.sign_in import SignInForm

from .base import PageView

_LONGEST_DESTINATION = 500


class SignInView(PageView):
    def get(self, request: HttpRequest) -> HttpResponse:
        if self.visitor:
            return _onward(self._destination)
        return self._page(SignInForm())

    def post(self, request: HttpRequest) -> HttpResponse:
        form = SignInForm(request.POST)
        if not form.is_valid():
            return self._page(form, status=400)
        signing_in.ask_for_link(form.cleaned_data["email"], self._destination)
        return redirect("sign-in-sent")

    @property
    def _destination(self) -> str:
        """A path on this site, or nothing."""
        wanted = self.request.GET.get("next", "")
        is_path = wanted.startswith("/") and wanted.isprintable()
        is_safe = is_path and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
        return wanted if is_safe and len(wanted) <= _LONGEST_DESTINATION else ""

    def _page(self, form: SignInForm, status: int = 200) -> HttpResponse:
        context = {"form": form, "open": settings.OPEN_SIGNUP}
        return render(self.request, "web/sign_in/form.html", context, status=status)


class SentView(PageView):
    def get(self, request: HttpRequest) -> HttpResponse:
        context = {
            "open": settings.OPEN_SIGNUP,
            "local_inbox": settings.LOCAL_INBOX,
            "limits": signing_in,
        }
        return render(request, "web/sign_in/sent.html", context)


class LinkView(PageView):
    """Mail scanners open every link, so only the button signs in."""

    def get(self, request: HttpRequest, secret: str) -> HttpResponse:
        link = signing_in.open_links().filter(secret=secret).first()
        return render(request, "web/sign_in/link.html", {"link": link}) if link else self._lapsed()

    def post(self, request: HttpRequest, secret: str) -> HttpResponse:
        link = signing_in.use_link(secret)
        if link is None:
            return self._lapsed()
        login(request, link.player)
        return _onward(link.destination)

    def _lapsed(self) -> HttpResponse:
        return render(self.request, "web/sign_in/lapsed.html", {"limits": signing_in}, status=410)


class SignOutView(PageView):
    def post(self, request: HttpRequest) -> HttpResponse:
        logout(request)
        messages.success(request, "You are signed out.")
        return redirect("front")


def _onward(destination: str) -> HttpResponse:
    return HttpResponseRedirect(destination) if destination else redirect("my-games")
