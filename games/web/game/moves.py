"""The move box: playing, trying a move out, a hint, and undo."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from engine.briefing import Offer, spoken
from engine.narration import recount
from games.errors import InvalidRequest, MoveRefused, Refused
from games.log.lifecycle import Channel
from games.models import Seat
from games.play import hinting, undoing
from games.play.hosted import HostedGame
from games.play.moving import submit
from games.play.nearest import nearest_legal
from games.play.previewing import foresee

from .access import for_players, form_at
from .notes import Note, Place
from .posted import MAX_TYPED, Posted, lines_of, number_in, refusal


@dataclass(frozen=True)
class Preview:
    sentences: tuple[str, ...] = ()
    stopped_at_draw: bool = False
    unplayed: tuple[str, ...] = ()
    problem: str = ""


def preview_of(hosted: HostedGame, seat: Seat, decision: int, text: str) -> Preview:
    if not (moves := lines_of(text[:MAX_TYPED])):
        return Preview()
    try:
        foreseen = foresee(hosted.situation, seat.number, decision, moves)
    except Refused as error:
        return Preview(problem=str(error))
    told = tuple(passage.text for passage in recount(foreseen.events, hosted.situation.state))
    return Preview(told, foreseen.stopped_at_draw, tuple(foreseen.unplayed))


@for_players
def live_preview(request: HttpRequest, hosted: HostedGame, seat: Seat) -> HttpResponse:
    try:
        decision = number_in(request.GET, "decision")
    except InvalidRequest as error:
        preview = Preview(problem=str(error))
    else:
        preview = preview_of(hosted, seat, decision, request.GET.get("text", ""))
    return render(request, "web/game/preview.html", {"preview": preview})


@form_at(Place.MOVE)
def move(posted: Posted) -> Note:
    if not posted.lines:
        raise InvalidRequest("Type a move, or pick one of the choices.")
    decision = posted.number("decision")
    try:
        done = submit(posted.player, posted.game_id, decision, posted.lines, Channel.WEB)
    except MoveRefused as error:
        return Note(
            f"{refusal(error)} Nothing was played.", True, posted.text, _near(posted, error)
        )
    played = "; ".join(posted.lines[: len(posted.lines) - len(done.unplayed)])
    if not done.unplayed:
        return Note(f"Played: {played}.")
    rest = "The rest was not played: another player was asked first, or something was drawn."
    return Note(f"Played: {played}. {rest}", typed="\n".join(done.unplayed))


@form_at(Place.MOVE)
def try_move(posted: Posted) -> Note:
    """The page previews whatever is in the box."""
    return Note(typed=posted.text)


@form_at(Place.MOVE)
def hint(posted: Posted) -> Note:
    offer = hinting.hint(posted.player, posted.game_id).offer
    return Note("The bot would play:", typed=posted.text, offers=[offer])


@form_at(Place.MOVE)
def undo(posted: Posted) -> Note:
    seen = posted.number("seen")
    undoing.undo(posted.player, posted.game_id, lambda first: first.submission <= seen)
    return Note("Your last move is taken back.")


def _near(posted: Posted, error: MoveRefused) -> list[Offer]:
    """Only for the first move: a later one answers a decision that is not on the page."""
    situation = HostedGame.of(posted.player, posted.game_id).situation
    if error.after or situation.decision != posted.number("decision"):
        return []
    state = situation.state
    return [Offer(spoken(legal, state), "is legal.") for legal in nearest_legal(state, error.move)]
