"""Commands that only ask: `status`, `log`, `games`, `more`, `review` and `help`."""

from collections import Counter

from engine.briefing.sections import Item, Key, Line, Offer
from games.errors import InvalidRequest, WrongMoment
from games.help import TOPICS, Kind, Topic, is_topic, look_up
from games.history.sentences import MAX_STEPS, USUAL_STEPS, latest_steps
from games.play import listing
from games.play.history import History
from games.play.reviews import mail_when_ready, review_of
from games.rates import as_caller
from games.text import moment_in_words
from notifications.grammar.questions import Games, Help, Log, More, Review, Status
from notifications.outgoing.contents.lobby import HOW_TO_START
from notifications.outgoing.contents.result import review_sections

from .context import CommandContext, Handlers, shortened

MAX_GAMES_LISTED = 50


def status(context: CommandContext, command: Status) -> None:
    if command.handle:
        _fetch(context, command.handle)
        return
    if context.game_id is None:
        list_games(context)
        return
    hosted = context.watched()
    if hosted.situation.asked and (seat := hosted.find_seat(context.player)) and seat.awaited:
        context.show(Key.IN_FULL)
        context.prompt_again = hosted.situation.decision
    else:
        context.status_wanted = True


def _fetch(context: CommandContext, handle: str) -> None:
    """The mail's other lines still belong to the game of the mail replied to."""
    if not (games := listing.called(context.player, handle)):
        raise InvalidRequest(f"You have no game {handle}. 'games' lists yours.")
    context.fetched.update(hosted.game.id for hosted in games)


def log(context: CommandContext, command: Log) -> None:
    history = History(context.watched(), context.player, as_caller(context.player))
    count = command.count or USUAL_STEPS
    steps = latest_steps(history.entries, count) or ["Play has not begun."]
    cut = [f"(A mail tells at most {MAX_STEPS} steps.)"] if count > len(steps) == MAX_STEPS else []
    context.tell_anew("The latest steps", *cut, *steps)


def list_games(context: CommandContext, _: Games | None = None) -> None:
    player, most = context.player, MAX_GAMES_LISTED
    games, _cursor = listing.games_of(player, under_way=True, by_urgency=True, count=most)
    names = Counter(listed.hosted.game.name.casefold() for listed in games)
    lines: list[Line] = []
    for listed in games:
        has_namesake = names[listed.hosted.game.name.casefold()] > 1
        lines += _entry(listed, context.player.time_zone, has_namesake=has_namesake)
    if more := listing.count_under_way(player) - len(games):
        lines.append(f"You have {more} more under way.")
    context.tell_aside("Your games", *(lines or ["You have no game under way."]))
    context.tell_aside(HOW_TO_START.title, *HOW_TO_START.lines)


def _entry(listed: listing.Listed, time_zone: str, *, has_namesake: bool) -> list[Line]:
    game, situation = listed.hosted.game, listed.hosted.situation
    until = f", until {moment_in_words(due, time_zone)}" if (due := listed.due) else ""
    turn = f"Turn {situation.state.turn}, with" if situation.begun else "With"
    created = f"; created {moment_in_words(game.created_at, time_zone)}" if has_namesake else ""
    is_asked = listed.is_awaited and situation.asked
    return [
        Item(game.name, f"{listed.news}{until}. {turn} {', '.join(listed.fellows)}{created}."),
        Offer(f"status {listed.handle}", "sends its prompt." if is_asked else "shows this game."),
    ]


def explain(context: CommandContext, command: Help) -> None:
    if not command.topic:
        _explain_commands(context)
    elif topic := look_up(command.topic):
        guess = Item(f"No topic is called {shortened(command.topic)}", "this is the nearest.")
        context.tell("Help", *([] if is_topic(command.topic) else [guess]), *_explained(topic))
    else:
        context.tell("Help", Item(shortened(command.topic), "there is no such topic."), *_index())


def more(context: CommandContext, _: More) -> None:
    """The choices are weighed when the mail is written, which holds no lock on the game."""
    context.hosted()
    context.show(Key.EVERY_CHOICE)


def review(context: CommandContext, _: Review) -> None:
    """Too early it is answered and not refused, so that the mail's other lines still count."""
    hosted = context.watched()
    try:
        found = review_of(hosted)
    except WrongMoment as refusal:
        context.tell("No review", str(refusal))
        return
    if found is None:
        mail_when_ready(hosted, context.player, context.thread)
        context.tell("The review", "It is being worked out, and is mailed to you once it is ready.")
        return
    for section in review_sections(hosted, found, context.player):
        context.tell(section.title, *section.lines)


def _explain_commands(context: CommandContext) -> None:
    context.tell(
        "Help",
        "To move, reply with the number of a choice, or in your own words. Write one move or "
        "command a line, without the quotation marks, above the quoted mail. "
        "Capitals do not matter, and greetings are skipped. If one line is wrong, nothing is done.",
        "Several moves in one mail are played until another player is asked or something is drawn. "
        "The rest are queued.",
        *(Item(f"'{each.example}'", each.text) for each in TOPICS if each.kind is Kind.COMMAND),
    )
    context.tell(HOW_TO_START.title, *HOW_TO_START.lines)
    context.tell("Topics", Offer("help match", "explains that term. The others:"), *_index())


def _explained(topic: Topic) -> list[Line]:
    # The example is no offer, since it need not be legal in the reader's game.
    written = [Item("Written like this", f"'{topic.example}'")] if topic.example else []
    first, *rest = topic.text.splitlines()
    return [Item(f"{topic.name.title()} ({topic.kind})", first), *rest, *written]


def _index() -> list[Line]:
    return [
        Item(f"{kind.title()}s", ", ".join(each.name for each in TOPICS if each.kind is kind) + ".")
        for kind in Kind
    ]


HANDLERS: Handlers = {
    Status: status,
    Log: log,
    Games: list_games,
    Help: explain,
    More: more,
    Review: review,
}
