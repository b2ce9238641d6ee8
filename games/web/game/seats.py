"""Taking a seat, leaving it, and what else changes who is at the table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.models import Seat
from games.play import abandoning, leaving, seating
from games.play.creating import SeatRequest
from games.play.hosted import HostedGame
from games.play.publishing import set_public
from games.play.substituting import hand_over

from .access import View, for_players, form_at
from .notes import Note, Place
from .page import GamePage
from .posted import Posted


@form_at(Place.SEATS)
def join(posted: Posted) -> Note:
    seating.join(posted.player, posted.game_id, posted.animals, name=posted.text.strip() or None)
    return Note("You have joined.")


@form_at(Place.SEATS)
def decline(posted: Posted) -> Note:
    seating.decline(posted.player, posted.game_id)
    return Note("You have declined.")


@form_at(Place.SEATS)
def invite(posted: Posted) -> Note:
    address = None if "bot" in posted.fields else posted.text
    seating.invite(posted.player, posted.game_id, SeatRequest(address))
    return Note("The bot has the seat." if address is None else "The invitation is on its way.")


@form_at(Place.MOVE)
def come_back(posted: Posted) -> Note:
    leaving.come_back(posted.player)
    return Note("Welcome back.")


@form_at(Place.MANAGE)
def publish(posted: Posted) -> Note:
    public = bool(posted.number("public"))
    set_public(posted.player, posted.game_id, public)
    return Note(f"The game is now {'public' if public else 'private'}.")


@form_at(Place.MANAGE)
def resign(posted: Posted) -> Note:
    leaving.resign(posted.player, posted.game_id)
    return Note("You have resigned. The bot plays on for you.")


@form_at(Place.MANAGE)
def substitute(posted: Posted) -> Note:
    hand_over(posted.player, posted.game_id, posted.text, next(iter(posted.animals), None))
    return Note("The seat is handed over.")


@form_at(Place.MANAGE)
def abandon(posted: Posted) -> Note:
    if abandoning.abandon(posted.player, posted.game_id).situation.live:
        return Note("You have agreed to give the game up. Play goes on until the others agree.")
    return Note("The game is abandoned.")


def confirmation(template: str) -> View:
    @for_players
    def view(request: HttpRequest, hosted: HostedGame, seat: Seat) -> HttpResponse:
        return render(request, template, {"page": GamePage(hosted, seat.player)})

    return view
