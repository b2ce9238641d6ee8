"""A player's leagues, the form for a new one, and a league's page with its forms."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import timezone

from games.accounts.models import Player
from games.errors import InvalidRequest, NoSuchLeague, Refused, TooOften
from games.leagues import entries, finding, invitations, organising, spreadsheet, wording
from games.leagues.lists import read_entry, read_list
from games.leagues.models import League
from games.leagues.overview import Overview
from games.leagues.terms import MAX_ROUND_DAYS, MAX_ROUNDS, TABLE_SIZES, Terms
from games.players.access import ask_for_link
from games.responses import attachment
from games.text import about_as_long, moment_in_words

from .base import PageView, SignedInView, refusals_beside
from .club import cursor_of
from .forms import Form, NewGameForm, SignInForm

# While tables are laid the page reloads, but not for ever: that would wipe what is being typed.
_RELOAD_SECONDS, _MOST_RELOADS = 2, 5

_OF_A_GAME = NewGameForm.base_fields


class NewLeagueForm(Form):
    name = forms.CharField(label="Name of the league")
    players = forms.CharField(
        help_text="Paste a spreadsheet's rows or a mail's To line, or type one address or fellow's "
        "name on each line. You also get a link by which others can enter.",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "autocapitalize": "none", "spellcheck": "false"}),
    )
    plays = forms.BooleanField(label="I play too", required=False)
    table_size = forms.TypedChoiceField(
        label="Players at a table",
        help_text="If the numbers do not come out even, some tables are smaller.",
        choices=[(size, size) for size in TABLE_SIZES],
        coerce=int,
        initial=4,
    )
    rounds = forms.IntegerField(min_value=1, max_value=MAX_ROUNDS, initial=3)
    at_once = forms.BooleanField(label="All rounds begin together", required=False)
    final = forms.BooleanField(label="The leaders play a final", required=False)
    round_days = forms.IntegerField(
        label="Days for a round",
        help_text="A game that is still on is then ranked as if it ended. Leave it empty to wait.",
        min_value=1,
        max_value=MAX_ROUND_DAYS,
        required=False,
    )
    deadline, options, no_hints = (_OF_A_GAME[each] for each in ("deadline", "options", "no_hints"))
    public = forms.BooleanField(
        help_text="Anybody with the link sees the standings and the games, but no address.",
        required=False,
    )

    def terms(self) -> Terms:
        given = self.cleaned_data
        same = ("table_size", "rounds", "at_once", "final", "round_days", "public")
        return Terms(
            **{name: given[name] for name in same},
            options=tuple(given["options"]),
            deadline_hours=given["deadline"] or None,
            hints=not given["no_hints"],
        )


class LeaguesView(SignedInView):
    def get(self, request: HttpRequest) -> HttpResponse:
        found, following = finding.page_of_leagues(self.player, cursor_of(request))
        return render(request, "web/leagues/list.html", {"leagues": found, "next": following})


class NewLeagueView(SignedInView):
    def get(self, request: HttpRequest) -> HttpResponse:
        return render(request, "web/leagues/new.html", {"form": NewLeagueForm()})

    def post(self, request: HttpRequest) -> HttpResponse:
        form = NewLeagueForm(request.POST)
        if form.is_valid():
            with refusals_beside(form):
                given = form.cleaned_data
                listed = read_list(given["players"])
                league = organising.create_league(self.player, given["name"], listed, form.terms())
                if given["plays"]:
                    with self.flashing_refusals():
                        entries.join(self.player, league.id)
                return redirect("league", league.id)
        return render(request, "web/leagues/new.html", {"form": form}, status=400)


def _page(
    request: HttpRequest, league: League, viewer: Player | None, status: int = 200, **more: object
) -> HttpResponse:
    seen, now = Overview(league, viewer), timezone.now()
    zone = viewer.time_zone if viewer else "UTC"
    bounced = [each for each in seen.players if each.mail == "bounced"]
    context = {
        "league": league,
        "seen": seen,
        "terms": wording.terms_of(league),
        "scoring": wording.SCORING,
        "link": seen.organises and organising.link_of(league),
        "left": wording.LEFT,
        "rounds": [
            (each, each.last_day and moment_in_words(each.last_day, zone)) for each in seen.rounds
        ],
        "on": seen.rounds_on,
        "joined": sum(each.status == "joined" for each in seen.players),
        "bounced": bounced,
        "chosen": _number(request.POST, "entry") or (bounced and bounced[0].id),
        "progress": [
            (each, about_as_long(round((now - each.since).total_seconds())))
            for each in seen.progress
        ],
    }
    page = render(request, "web/leagues/page.html", context | more, status=status)
    reloads = _number(request.GET, "reloads") or 0
    if seen.is_being_seated and request.method == "GET" and reloads < _MOST_RELOADS:
        page["Refresh"] = f"{_RELOAD_SECONDS}; url=?reloads={reloads + 1}"
    return page


class LeagueView(PageView):
    def get(self, request: HttpRequest, league: UUID) -> HttpResponse:
        try:
            return self.show(finding.seen_by(self.visitor, league))
        except NoSuchLeague:
            if self.visitor:
                raise
            return redirect_to_login(request.get_full_path())

    def show(self, league: League) -> HttpResponse:
        return _page(self.request, league, self.visitor)


class StandingsFileView(LeagueView):
    def show(self, league: League) -> HttpResponse:
        content = spreadsheet.standings_csv(Overview(league, self.visitor))
        return attachment(content, spreadsheet.FILE_NAME, spreadsheet.MEDIA_TYPE)


class EntranceView(PageView):
    """Behind the league's link. A visitor with no session is mailed a link to sign in."""

    def get(self, request: HttpRequest, secret: str) -> HttpResponse:
        return self._page(finding.league_at(secret), SignInForm())

    def post(self, request: HttpRequest, secret: str) -> HttpResponse:
        league, form = finding.league_at(secret), SignInForm(request.POST)
        if form.is_valid():
            with refusals_beside(form):
                invitations.admit(league, form.cleaned_data["email"])
                ask_for_link(form.cleaned_data["email"], request.path)
                return redirect("sign-in-sent")
        return self._page(league, form, status=400)

    def _page(self, league: League, form: SignInForm, status: int = 200) -> HttpResponse:
        seen, terms = Overview(league, self.visitor), wording.terms_of(league)
        context = {"league": league, "seen": seen, "terms": terms, "form": form}
        return render(self.request, "web/leagues/entrance.html", context, status=status)


Action = Callable[[Player, UUID, QueryDict], str]


class FormView(SignedInView):
    """A refusal is shown above the league's page, with what was typed still in its box."""

    action: Any = None

    def post(self, request: HttpRequest, league: UUID) -> HttpResponse:
        refusal = None
        try:
            messages.success(request, self.action(self.player, league, request.POST))
        except (NoSuchLeague, TooOften):
            raise
        except Refused as error:
            refusal = str(error)
        try:
            found = finding.seen_by(self.player, league)
        except NoSuchLeague:
            if refusal:
                messages.error(request, refusal)
            return redirect("leagues")
        if refusal:
            return _page(request, found, self.player, 400, refusal=refusal, typed=request.POST)
        return redirect("league", league)


def _number(form: QueryDict, name: str) -> int | None:
    if not (typed := form.get(name, "")):
        return None
    if not (typed.isascii() and typed.isdecimal() and len(typed) < 10):
        raise Http404
    return int(typed)


def _join(player: Player, league: UUID, form: QueryDict) -> str:
    entries.join(player, league, name=form.get("name", "").strip() or None, link=form.get("link"))
    return "You have joined. You will be seated in each round, and mailed when it is your move."


def _leave(player: Player, league: UUID, _: QueryDict) -> str:
    entries.leave(player, league)
    return "You are out of the league."


def _start(player: Player, league: UUID, _: QueryDict) -> str:
    organising.start(player, league)
    return "The league has begun."


def _call_off(player: Player, league: UUID, _: QueryDict) -> str:
    organising.call_off(player, league)
    return "The league is called off."


def _invite(player: Player, league: UUID, form: QueryDict) -> str:
    entries.invite(player, league, read_list(form.get("players", "")))
    return "They are invited."


def _drop(player: Player, league: UUID, form: QueryDict) -> str:
    if (entry := _number(form, "entry")) is None:
        raise InvalidRequest("Choose a player first.")
    typed = form.get("instead", "").strip()
    entries.drop(player, league, entry, read_entry(typed) if typed else None)
    return "The other player is invited instead." if typed else "They are out of the league."


def _last_day(player: Player, league: UUID, form: QueryDict) -> str:
    day = form.get("when") or form.get("day", "")
    organising.set_last_day(player, league, day, _number(form, "round"))
    return "The round is over." if day == organising.NOW else "The players are told."


def _publish(player: Player, league: UUID, form: QueryDict) -> str:
    return organising.publicity(organising.set_public(player, league, form.get("on") == "1").public)


def _link(player: Player, league: UUID, form: QueryDict) -> str:
    has_link = organising.set_link(player, league, form.get("on") == "1").link
    return "The league has a link." if has_link else "The link no longer works."


_FORMS: dict[str, Action] = {
    "join": _join,
    "leave": _leave,
    "start": _start,
    "call-off": _call_off,
    "invite": _invite,
    "drop": _drop,
    "last-day": _last_day,
    "publish": _publish,
    "link": _link,
}
urlpatterns = [
    path("leagues", LeaguesView.as_view(), name="leagues"),
    path("leagues/new", NewLeagueView.as_view(), name="new-league"),
    path("leagues/join/<slug:secret>", EntranceView.as_view(), name="league-entrance"),
    path("leagues/<uuid:league>", LeagueView.as_view(), name="league"),
    path("leagues/<uuid:league>/standings.csv", StandingsFileView.as_view(), name="league-csv"),
    *(
        path(f"leagues/<uuid:league>/{name}", FormView.as_view(action=act), name=f"league-{name}")
        for name, act in _FORMS.items()
    ),
]
