"""The settings page. Each of its forms posts to an address of its own."""

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.accounts import other_addresses
from games.accounts.preferences import change_settings
from games.clocks.absence import away_until, go_away
from games.clocks.wording import moment_in_words
from games.play.leaving import come_back
from games.web.forms.base import Form
from games.web.forms.settings import AddressForm, AwayForm, PreferencesForm

from .base import SignedInView, refusals_beside


class _SettingsPage(SignedInView):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self.page()

    def page(self, **refused: Form) -> HttpResponse:
        player = self.player
        away = away_until(player.pk)
        context = {
            "preferences": PreferencesForm(initial=model_to_dict(player)),
            "absence": AwayForm(),
            "addition": AddressForm(),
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
                return self.done("Your settings are saved.")
        return self.page(preferences=form)


class AwayView(_SettingsPage):
    def post(self, request: HttpRequest) -> HttpResponse:
        form = AwayForm(request.POST)
        if form.is_valid():
            with refusals_beside(form, "until"):
                until = go_away(self.player, form.cleaned_data["until"])
                when = moment_in_words(until, self.player.time_zone)
                return self.done(f"Your clocks stand still until {when}.")
        return self.page(absence=form)


class BackView(_SettingsPage):
    def post(self, request: HttpRequest) -> HttpResponse:
        come_back(self.player)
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
