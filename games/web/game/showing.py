"""The game page, the question whether it is still current, and the game's documents."""

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.downloads import attachment
from games.errors import Refused
from games.log import documents
from games.play.hosted import HostedGame
from games.web.views.base import viewer_of

from .access import for_spectators
from .moves import preview_of
from .notes import Note, Place, take_notes
from .page import GamePage
from .posted import MAX_TYPED


@for_spectators
def game(request: HttpRequest, hosted: HostedGame) -> HttpResponse:
    page = GamePage(hosted, viewer_of(request))
    notes = {**_picked(request), **take_notes(request, page.id)} if page.seat else {}
    context = {"page": page, "notes": notes, "max_typed": MAX_TYPED}
    if page.seat and page.prompt and (note := notes.get(Place.MOVE)) and not note.refused:
        context["preview"] = preview_of(hosted, page.seat, page.situation.decision or 0, note.typed)
    return render(request, "web/game/page.html", context)


@for_spectators
def head(request: HttpRequest, hosted: HostedGame) -> HttpResponse:
    return HttpResponse(GamePage(hosted, viewer_of(request)).head, content_type="text/plain")


@for_spectators
def export(request: HttpRequest, hosted: HostedGame) -> HttpResponse:
    document = msgspec.json.encode(documents.export(hosted.game.id))
    return attachment(document, f"{hosted.game.id}.json", "application/json")


@for_spectators
def record(request: HttpRequest, hosted: HostedGame) -> HttpResponse:
    try:
        text = documents.record(hosted.game.id)
    except Refused as error:
        raise Http404 from error
    return attachment(text.encode(), f"{hosted.game.id}.txt", "text/plain; charset=utf-8")


def _picked(request: HttpRequest) -> dict[Place, Note]:
    """Without JavaScript, a choice is a link that brings the page back with its box filled."""
    boxes = (place for place in (Place.MOVE, Place.ORDERS) if place in request.GET)
    return {place: Note(typed=request.GET[place][:MAX_TYPED]) for place in boxes}
