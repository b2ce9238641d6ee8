"""Signing in, and the settings. Each of the settings' forms posts to an address of its own."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from games.accounts.models import Player
from games.accounts.preferences import change_settings
from games.accounts.time_zones import zone_in_words, zone_with_time
from games.play.absences import (
    away_until,
    bookings,
    cancel_bookings,
    first_day,
    go_away,
    span_in_words,
)
from games.play.seats import come_back
from games.players import access, other_addresses
from games.players.access import issue_own_token, revoke_token
from games.players.privacy import close_own_account, export_own_account
from games.responses import attachment
from games.text import moment_in_words

from .base import PageView, SignedInView, refusals_beside
from .forms import AddressForm, AwayForm, ErasureForm, Form, PreferencesForm, SignInForm, TokenForm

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
        access.ask_for_link(form.cleaned_data["email"], self._destination)
        return redirect("sign-in-sent")

    @property
    def _destination(self) -> str:
        return _on_this_site(self.request.GET.get("next", ""))

    def _page(self, form: SignInForm, status: int = 200) -> HttpResponse:
        context = {"form": form, "open": settings.OPEN_SIGNUP}
        return render(self.request, "web/sign_in/form.html", context, status=status)


class SentView(PageView):
    def get(self, request: HttpRequest) -> HttpResponse:
        context = {
            "open": settings.OPEN_SIGNUP,
            "local_inbox": settings.LOCAL_INBOX,
            "limits": access,
        }
        return render(request, "web/sign_in/sent.html", context)


class LinkView(PageView):
    """Mail scanners open every link, so only the button signs in."""

    def get(self, request: HttpRequest, secret: str) -> HttpResponse:
        link = access.open_links().filter(secret=secret).first()
        return render(request, "web/sign_in/link.html", {"link": link}) if link else self._lapsed()

    def post(self, request: HttpRequest, secret: str) -> HttpResponse:
        link = access.use_link(secret)
        if link is None:
            return self._lapsed()
        login(request, link.player)
        return _onward(link.destination)

    def _lapsed(self) -> HttpResponse:
        return render(self.request, "web/sign_in/lapsed.html", {"limits": access}, status=410)


class SignOutView(PageView):
    def post(self, request: HttpRequest) -> HttpResponse:
        logout(request)
        messages.success(request, "You are signed out.")
        return redirect("front")


def _on_this_site(wanted: str) -> str:
    """A path on this site, or nothing."""
    is_path = wanted.startswith("/") and wanted.isprintable()
    is_safe = is_path and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return wanted if is_safe and len(wanted) <= _LONGEST_DESTINATION else ""


def _onward(destination: str) -> HttpResponse:
    return HttpResponseRedirect(destination) if destination else redirect("my-games")


class _SettingsPage(SignedInView):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self.page()

    def page(self, **refused: Form) -> HttpResponse:
        player = self.player
        away, zone = away_until(player.pk), {"time_zone": zone_in_words(player.time_zone)}
        context = {
            "preferences": PreferencesForm(initial=model_to_dict(player) | zone),
            "clocks": zone_with_time(player.time_zone),
            "absence": AwayForm(),
            "addition": AddressForm(),
            "booked": [
                (span_in_words(each, player.time_zone), first_day(each, player.time_zone))
                for each in bookings(player.pk)
            ],
            "away": away and moment_in_words(away, player.time_zone),
            "addresses": [
                *((each, True) for each in other_addresses.confirmed(player)),
                *((each, False) for each in other_addresses.unconfirmed(player)),
            ],
            "refused": list(refused.values()),
            **refused,
        }
        status = 400 if refused else 200
        return render(self.request, "web/settings/page.html", context, status=status)

    def done(self, news: str) -> HttpResponse:
        messages.success(self.request, news)
        return redirect("settings")


class SettingsView(_SettingsPage):
    def post(self, request: HttpRequest) -> HttpResponse:
        form = PreferencesForm(request.POST)
        if form.is_valid():
            given = form.cleaned_data
            with refusals_beside(form):
                # A player need not have a name, but cannot go back to having none.
                name = given["name"] if given["name"] or self.player.name else None
                change_settings(self.player, **{**given, "name": name})
                return self.done(f"Your settings are saved. {_times_are_in(self.player)}")
        return self.page(preferences=form)


class TimeZoneView(SignedInView):
    """Takes the zone that the browser has proposed, on whichever page."""

    def post(self, request: HttpRequest) -> HttpResponse:
        with self.flashing_refusals():
            change_settings(self.player, time_zone=request.POST.get("time_zone", ""))
            messages.success(request, _times_are_in(self.player))
        return _onward(_on_this_site(request.POST.get("next", "")))


def _times_are_in(player: Player) -> str:
    return f"Your time zone is {zone_with_time(player.time_zone)}."


class AwayView(_SettingsPage):
    def post(self, request: HttpRequest) -> HttpResponse:
        form = AwayForm(request.POST)
        if form.is_valid():
            with refusals_beside(form, "until"):
                until = go_away(self.player, form.cleaned_data["until"], form.cleaned_data["since"])
                if booked := bookings(self.player.pk).filter(until=until).first():
                    when = span_in_words(booked, self.player.time_zone)
                    return self.done(f"Your clocks will stand still {when}.")
                when = moment_in_words(until, self.player.time_zone)
                return self.done(f"Your clocks stand still until {when}.")
        return self.page(absence=form)


class CancelAbsenceView(_SettingsPage):
    def post(self, request: HttpRequest) -> HttpResponse:
        with self.flashing_refusals():
            gone = cancel_bookings(self.player, request.POST.get("day", ""))
            return self.done("That absence is cancelled." if gone else "No absence is booked.")
        return redirect("settings")


class BackView(_SettingsPage):
    def post(self, request: HttpRequest) -> HttpResponse:
        come_back(self.player, or_cancel=False)
        return self.done("Welcome back. Your clocks are running.")


class AddAddressView(_SettingsPage):
    def post(self, request: HttpRequest) -> HttpResponse:
        form = AddressForm(request.POST)
        if form.is_valid():
            address = form.cleaned_data["address"]
            with refusals_beside(form, "address"):
                other_addresses.ask_to_add(self.player, address)
                return self.done(f"We are mailing {address}. Reply from there to confirm it.")
        return self.page(addition=form)


class RemoveAddressView(_SettingsPage):
    def post(self, request: HttpRequest) -> HttpResponse:
        with self.flashing_refusals():
            other_addresses.remove(self.player, request.POST.get("address", ""))
            return self.done("That address is removed.")
        return redirect("settings")


class TokensView(SignedInView):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self._page(TokenForm())

    def post(self, request: HttpRequest) -> HttpResponse:
        """No redirect follows, since the token would have to be stored to survive one."""
        form = TokenForm(request.POST)
        if form.is_valid():
            with refusals_beside(form, "label"):
                token = issue_own_token(self.player, form.cleaned_data["label"])
                return self._page(TokenForm(), token)
        return self._page(form, status=400)

    def _page(self, form: TokenForm, token: str = "", status: int = 200) -> HttpResponse:
        tokens = self.player.api_tokens.order_by("-pk")
        context = {"form": form, "token": token, "tokens": tokens, "site": settings.SITE_URL}
        return render(self.request, "web/settings/tokens.html", context, status=status)


class RevokeView(SignedInView):
    def post(self, request: HttpRequest, number: int) -> HttpResponse:
        with self.flashing_refusals():
            revoke_token(self.player, number)
            messages.success(request, "That token no longer works.")
        return redirect("tokens")


class DownloadView(SignedInView):
    def get(self, request: HttpRequest) -> HttpResponse:
        return attachment(export_own_account(self.player), "account.json", "application/json")


class EraseView(SignedInView):
    def get(self, request: HttpRequest) -> HttpResponse:
        return render(request, "web/settings/erase.html", {"form": ErasureForm()})

    def post(self, request: HttpRequest) -> HttpResponse:
        form = ErasureForm(request.POST)
        if form.is_valid():
            with refusals_beside(form, "address"):
                close_own_account(self.player, form.cleaned_data["address"])
                logout(request)
                messages.success(request, "Your account is closed, and is being erased.")
                return redirect("front")
        return render(request, "web/settings/erase.html", {"form": form}, status=400)
