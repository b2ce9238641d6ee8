"""The admin's pages: games, their logs, the bot's stuck turns, and players."""

import json
from datetime import datetime
from typing import Any
from uuid import UUID

from django.contrib import admin, messages
from django.db.models import OuterRef, Prefetch, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.timesince import timesince

from engine.rules.decisions.wording import ORDINALS
from games.accounts.addresses import without_display_name
from games.accounts.models import Player
from games.accounts.preferences import SETTINGS
from games.jobs import UNSETTLED, stuck
from games.log.hosted import HostedGame
from games.log.lifecycle import SeatState, Status
from games.models import BotTurn, Event, Game, Review, Seat
from games.players import other_addresses
from games.players.privacy import close_account, export_account
from games.responses import attachment

from .site import JobAdmin, ReadOnlyAdmin, link_to, site

# The events at which a wait begins.
_ASKING = ("asked", "created", "invited", "declined", "invitation_lapsed")
_EXPORTING = (
    "The file holds this player's settings, seats and table talk, and lists their mail. An "
    "operator may be an opponent, so it leaves out their orders, their memos and the mail's text. "
    "The player gets those from their own settings page."
)
_ERASING = (
    "This cannot be undone. Their mail, table talk and memos are deleted. The bot plays their "
    "seats on, their invitations are declined, and games of theirs that have not begun are "
    "abandoned."
)


class StatusFilter(admin.SimpleListFilter):
    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(status.value, status.value) for status in Status]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        known = self.value() in {status.value for status in Status}
        return queryset.filter(status=self.value()) if known else queryset


@admin.register(Game, site=site)
class GameAdmin(ReadOnlyAdmin):
    list_display = ["name", "status", "awaited", "since", "created_at"]
    list_filter = [StatusFilter]
    lookups = ("status",)
    ordering = ("-created_at",)
    search_fields = ["name"]
    search_help_text = "A game's id, a player's address, or a part of a game's name."
    fields = ["id", "name", "status", "public", "created_at", "table", "awaited", "since", "log"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        asking = Event.objects.filter(game=OuterRef("pk"), kind__in=_ASKING).order_by("-seq")
        awaited = Seat.objects.filter(awaited=True).select_related("player")
        games = Game.objects.defer("seed").prefetch_related(Prefetch("seats", awaited, "waiting"))
        return games.annotate(asking=Subquery(asking.values("body")[:1])).order_by("-created_at")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        return queryset.filter(_meant_by(search_term.strip())), False

    def awaited(self, game: Any) -> str:
        people = [(link_to(seat.player),) for seat in game.waiting if seat.player]
        nobody = "the bot" if game.status == Status.PLAYING else "nobody"
        return format_html_join(", ", "{}", people) or nobody

    def since(self, game: Any) -> str:
        if game.asking and game.status in (Status.INVITING, Status.PLAYING):
            return f"{timesince(datetime.fromisoformat(json.loads(game.asking)['at']))} ago"
        return "-"

    @admin.display(description="seats")
    def table(self, game: Game) -> str:
        hosted = HostedGame(game)
        rows = (
            (
                ORDINALS[seat.number],
                link_to(seat.player) if seat.player else hosted.name_in(seat.number),
                ", ".join(state.animals),
                _standing(state),
            )
            for seat, state in zip(hosted.seats, hosted.situation.seats, strict=True)
        )
        cells = format_html_join("", "<tr><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>", rows)
        return format_html("<table>{}</table>", cells)

    def log(self, game: Game) -> str:
        page = reverse("admin:games_event_changelist", query={"game": str(game.id)})
        return format_html('<a href="{}">{} events</a>', page, game.events.count())


def _meant_by(term: str) -> Q:
    if not term:
        return Q()
    if player := Player.objects.with_address(without_display_name(term).lower()):
        return Q(id__in=player.seats.values("game"))
    try:
        return Q(id=UUID(term))
    except ValueError:
        return Q(name__icontains=term)


def _standing(seat: SeatState) -> str:
    if seat.leave:
        return f"{seat.leave}, played by the bot"
    if seat.open:
        return "open"
    return "joined" if seat.joined else "invited"


@admin.register(Event, site=site)
class EventAdmin(ReadOnlyAdmin):
    list_display = ["seq", "game", "at", "kind", "data"]
    list_per_page = 50
    list_select_related = ["game"]
    ordering = ("game_id", "seq")
    lookups = ("game",)
    fields = ["game", "seq", "kind", "body", "hash"]

    def at(self, event: Event) -> str:
        return str(json.loads(event.body)["at"])

    def data(self, event: Event) -> str:
        return json.dumps(json.loads(event.body)["data"])


@admin.register(BotTurn, site=site)
class BotTurnAdmin(JobAdmin):
    heading = "Stuck bot turns"
    list_display = fields = ("id", "game", "error", "decision", "attempts", "next_try")

    def get_queryset(self, request: HttpRequest) -> QuerySet[BotTurn]:
        return BotTurn.objects.filter(stuck()).select_related("game")


@admin.register(Review, site=site)
class ReviewAdmin(JobAdmin):
    heading = "Failed reviews"
    list_display = fields = ("id", "game", "error", "attempts", "next_try")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Review]:
        """One that only waits is not stuck, since it gives way to all other work."""
        return Review.objects.filter(UNSETTLED).exclude(error="").select_related("game")


@admin.register(Player, site=site)
class PlayerAdmin(ReadOnlyAdmin):
    list_display = ["email", "name", "is_operator", "created_at"]
    list_filter = ["is_operator"]
    lookups = ("is_operator__exact",)
    search_fields = ["email"]
    search_help_text = "Any of a player's addresses, or a part of their main address or name."
    fields = [
        *("email", "addresses", *SETTINGS),
        *("is_operator", "created_at", "last_login", "tokens", "games"),
    ]
    actions = ["export", "erase"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        term = search_term.strip()
        if player := Player.objects.with_address(without_display_name(term).lower()):
            return queryset.filter(pk=player.pk), False
        return queryset.filter(Q(email__icontains=term) | Q(name__icontains=term)), False

    @admin.display(description="other addresses")
    def addresses(self, player: Player) -> str:
        return ", ".join(other_addresses.confirmed(player)) or "none"

    @admin.display(description="API tokens")
    def tokens(self, player: Player) -> int:
        return player.api_tokens.count()

    def games(self, player: Player) -> str:
        page = reverse("admin:games_game_changelist", query={"q": player.email})
        return format_html('<a href="{}">{}</a>', page, player.seats.count())

    @admin.action(description="Export the account")
    def export(self, request: HttpRequest, chosen: QuerySet[Player]) -> HttpResponse | None:
        if not _is_confirmed(request, chosen):
            return self._ask(request, chosen, "export", _EXPORTING)
        player = chosen.get()
        self.log_change(request, player, "Exported the account.")
        document = export_account(player, secrets=False)
        return attachment(document, f"account-{player.pk}.json", "application/json")

    @admin.action(description="Erase the account")
    def erase(self, request: HttpRequest, chosen: QuerySet[Player]) -> HttpResponse | None:
        if not _is_confirmed(request, chosen):
            return self._ask(request, chosen, "erase", _ERASING)
        close_account(chosen.get())
        self.message_user(request, "The account is closed, and is being erased.")
        return None

    def _ask(
        self, request: HttpRequest, chosen: QuerySet[Player], action: str, warning: str
    ) -> HttpResponse | None:
        if len(chosen[:2]) != 1:
            self.message_user(request, "Choose one player at a time.", messages.ERROR)
            return None
        player = chosen.get()
        title = f"{action.capitalize()} the account of {player.email}?"
        asked = {"title": title, "player": player, "action": action, "warning": warning}
        context = site.each_context(request) | asked
        return TemplateResponse(request, "admin/confirm_account.html", context)


def _is_confirmed(request: HttpRequest, chosen: QuerySet[Player]) -> bool:
    return [str(player.pk) for player in chosen[:2]] == [request.POST.get("confirmed")]
