"""Being away, coming back and leaving a seat, by mail."""

from datetime import timedelta

from django.utils import timezone

from engine.briefing.sections import Item, Line, Offer
from games.clocks.absence import away_until, go_away
from games.clocks.running import deadline_if_told_now
from games.clocks.wording import moment_in_words
from games.errors import InvalidRequest
from games.models import Clock, NoticeKind
from games.play import leaving
from games.play.hosted import HostedGame
from games.play.substituting import hand_over

from .answers import shortened
from .grammar.clocks import Away, Back, Deadline, Resign, Substitute
from .visit import Visit

CONFIRMATION_LIFETIME = timedelta(days=7)


def away(visit: Visit, command: Away) -> None:
    """Never counted as a change, since an out-of-office reply may say just this."""
    before = away_until(visit.player.pk)
    until = go_away(visit.player, command.until)
    answers_an_answer = bool(visit.letter and visit.letter.kind == NoticeKind.ANSWER)
    visit.echoes = until == before and answers_an_answer
    visit.tell_anew(
        "You are away",
        Item(
            f"{shortened(command.until)} was read as",
            f"{moment_in_words(until, visit.player.time_zone)}.",
        ),
        "Until then your clocks stand still in all your games, and the others see that you are "
        "away. You still get your prompts, and may answer them.",
        Offer("back", "ends it sooner.", lead="Replying"),
    )


def back(visit: Visit, _: Back) -> None:
    player = visit.player
    was_away = away_until(player.pk)
    games = leaving.come_back(player)
    visit.changed |= bool(games)
    lines: list[Line] = ["Your clocks run again."] if was_away else []
    lines += [Item("You have your seat again in", shortened(each.game.name)) for each in games]
    if not lines:
        lines.append("You were not away, and the bot keeps no seat that you can take back.")
    for clock in Clock.objects.filter(player=player).select_related("game").order_by("pk"):
        deadline = moment_in_words(deadline_if_told_now(clock), player.time_zone)
        lines.append(Item(f"{shortened(clock.game.name)} waits for you until", f"{deadline}."))
    visit.tell("Welcome back", *lines)


def resign(visit: Visit, _: Resign) -> None:
    letter = visit.letter
    asked = letter and letter.kind == NoticeKind.RESIGNING and letter.created_at
    if asked and timezone.now() - asked < CONFIRMATION_LIFETIME:
        leaving.resign(visit.player, visit.game)
        visit.did("You have confirmed that you resign.")
        return
    leaving.check_resigning(HostedGame.of(visit.player, visit.game), visit.player)
    visit.answer_kind = NoticeKind.RESIGNING
    visit.tell(
        "Do you want to resign?",
        "You have not resigned yet. If you do, the bot plays your seat to the end, and you cannot "
        "take it back. To play on, ignore this mail.",
        Offer(
            "resign",
            f"to this very mail confirms it, within {CONFIRMATION_LIFETIME.days} days.",
            lead="Replying",
        ),
        Item("To let a friend play on in your place", "'substitute ADDRESS'."),
        Item("To take a break", "'away until DATE'."),
    )


def substitute(visit: Visit, command: Substitute) -> None:
    hosted = hand_over(visit.player, visit.game, command.address, command.animal)
    visit.did(Item("You have handed the seat to", f"{command.address}."))
    if hosted.find_seat(visit.player) is None:
        visit.game_id = None


def deadline_alone(visit: Visit, _: Deadline) -> None:
    raise InvalidRequest("A deadline can be chosen only in the mail that starts a game.")
