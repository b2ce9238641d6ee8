"""Who gets a game's pages. A private game and a missing one look the same from outside."""

from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.errors import NoSuchGame, Refused
from games.models import Seat
from games.play.hosted import HostedGame
from games.web.views.base import viewer_of

from .notes import Note, Place, leave_note
from .posted import Posted, refusal

View = Callable[[HttpRequest, UUID], HttpResponse]
Action = Callable[[Posted], Note]


def for_spectators(show: Callable[[HttpRequest, HostedGame], HttpResponse]) -> View:
    @wraps(show)
    def view(request: HttpRequest, id: UUID) -> HttpResponse:
        try:
            hosted = HostedGame.seen_by(viewer_of(request), id)
        except NoSuchGame:
            return _turn_away(request, id)
        return show(request, hosted)

    return never_cache(require_safe(view))


def for_players(show: Callable[[HttpRequest, HostedGame, Seat], HttpResponse]) -> View:
    @for_spectators
    def view(request: HttpRequest, hosted: HostedGame) -> HttpResponse:
        seat = hosted.find_seat(viewer_of(request))
        return show(request, hosted, seat) if seat else _turn_away(request, hosted.game.id)

    return view


def form_at(place: Place) -> Callable[[Action], View]:
    """A player's form. Its answer, or its refusal with what was typed, is shown at that place."""

    def decorate(act: Action) -> View:
        @wraps(act)
        def view(request: HttpRequest, id: UUID) -> HttpResponse:
            player = viewer_of(request)
            own_seat = Seat.objects.filter(game=id, player=player)
            if player is None or not own_seat.exists():
                return _turn_away(request, id)
            posted = Posted(player, id, request.POST)
            try:
                note = act(posted)
            except Refused as error:
                note = Note(refusal(error), refused=True, typed=posted.kept)
            if not own_seat.exists():
                messages.success(request, note.text)
                return redirect("front")
            leave_note(request, id, place, note)
            return redirect(f"{reverse('game', args=[id])}#{place}")

        return require_POST(view)

    return decorate


def _turn_away(request: HttpRequest, game_id: UUID) -> HttpResponse:
    if viewer_of(request):
        raise Http404
    return redirect_to_login(reverse("game", args=[game_id]))
