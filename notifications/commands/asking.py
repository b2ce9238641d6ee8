"""Answers that change nothing."""

from engine.briefing.sections import Item, Line, Offer
from games.log.seats import Status as GameStatus
from games.models import Seat
from games.play.hosted import HostedGame

from .grammar import COMMANDS
from .grammar.asking import Help, Status
from .visit import Visit

MAX_GAMES_LISTED = 50


def status(visit: Visit, _: Status) -> None:
    if visit.game_id is None:
        list_games(visit)
        return
    hosted = HostedGame.of(visit.player, visit.game_id)
    if hosted.situation.asked and hosted.seat_of(visit.player).awaited:
        visit.prompt_again = hosted.situation.decision
    else:
        visit.tell("Status", "This is where the game stands.")


def explain(visit: Visit, _: Help) -> None:
    visit.tell(
        "Help",
        "Write one move or command a line, without the quotation marks, above the quoted mail. "
        "Capitals do not matter, and greetings are skipped. If one line is wrong, nothing is done.",
        "Several moves in one mail are played until another player is asked or something is drawn.",
        *(Offer(command.example, command.purpose) for command in COMMANDS.values()),
    )


def list_games(visit: Visit) -> None:
    live = [GameStatus.INVITING, GameStatus.PLAYING]
    seats = Seat.objects.filter(player=visit.player, game__status__in=live).select_related("game")
    lines: list[Line] = [
        Item(seat.game.name, "waiting for you." if seat.awaited else "waiting for somebody else.")
        for seat in seats.order_by("-awaited", "-pk")[:MAX_GAMES_LISTED]
    ]
    visit.tell("Your games", *(lines or ["You have no game under way."]))
