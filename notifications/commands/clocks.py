"""Being away and coming back, by mail."""

from engine.briefing.sections import Item, Line, Offer
from games.clocks.absence import away_until, go_away
from games.clocks.running import deadline_if_told_now
from games.clocks.wording import moment_in_words
from games.models import Clock, NoticeKind
from games.play import leaving

from .answers import shortened
from .grammar.clocks import Away, Back
from .visit import Visit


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
