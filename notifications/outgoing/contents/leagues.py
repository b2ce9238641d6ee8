"""Mail about a league: the invitation, the end of a round, and how it stands."""

from django.utils import timezone

from engine.briefing.sections import Item, Line, Offer, Section
from games.accounts.models import FORMER_PLAYER, Player
from games.help.rules import WHAT_IT_IS
from games.leagues import wording
from games.leagues.models import EntryStatus, League, LeagueStatus
from games.leagues.organising import link_of, round_name
from games.leagues.overview import (
    LeaguePlayer,
    LeagueRound,
    LeagueSeat,
    LeagueTable,
    Overview,
    Standing,
)
from games.models import Notice, NoticeKind
from games.text import HANDLE_LENGTH, about_as_long, moment_in_words
from games.write.notices import from_remarks

from .lobby import CREDIT
from .perspective import Content, Footer, link_to
from .record import Kind, define

MOST_RANKED = 30
_ENDINGS = {"last_day": " (ranked as it stood on the last day)", "abandoned": " (abandoned)"}

HOW_TO_FOUND = Section(
    "To found a league",
    [
        "Reply to any mail of ours with these lines, without the quotation marks.",
        Item("First", "'league new Winter League', or whatever you want to call it."),
        Item("Then", "'tables of 4' and '3 rounds', and if you like 'final' and 'I play'."),
        Item("Last", "the players, pasted from a spreadsheet or a To line, or one on each line."),
    ],
)


def as_it_stands(seen: Overview, reader: Player) -> list[Section]:
    league = seen.league
    about: list[Line] = [Item("Its name", seen.title), *wording.terms_of(league), *_page(league)]
    on = [each for each in seen.rounds if each.status == "playing"]
    sections = [
        _standings(seen),
        *(_round(seen, each, reader) for each in on),
        _progress(seen),
        _players(seen),
        _to_do(seen),
        Section("The league", about),
    ]
    return [section for section in sections if section.lines]


def _page(league: League) -> list[Line]:
    return link_to("The league's page", "league", league.id)


def entrance(league: League) -> list[Line]:
    if not (link := link_of(league)):
        return []
    return [
        Item("Whoever has this link can enter", link),
        "A player can also write it after the words league join, in reply to any mail of ours.",
    ]


def _standings(seen: Overview) -> Section:
    if not any(line.games for line in seen.standings):
        return Section("Standings", [])
    own = seen.own and seen.own.pk
    shown = [e for at, e in enumerate(seen.standings) if at < MOST_RANKED or e.player == own]
    more = len(seen.standings) - len(shown)
    lines: list[Line] = [_standing(line, is_own=line.player == own) for line in shown]
    return Section("Standings", [*lines, *[f"{more} more follow."] * bool(more), wording.SCORING])


def _standing(line: Standing, *, is_own: bool) -> Item:
    final = f"place {line.final.place} in the final, " if line.final and line.final.place else ""
    name = f"{line.name}{' (you)' * is_own}{' (has left)' * line.left}"
    return Item(
        f"Rank {line.rank}", f"{name}, {final}{line.points} points, share {line.share:.1%}."
    )


def _round(seen: Overview, round_: LeagueRound, reader: Player) -> Section:
    """The reader's own table and the final, or all of them for the organiser."""
    own, lines = seen.own and seen.own.pk, list[Line]()
    for table in round_.tables:
        is_own = bool(own) and any(seat.player == own for seat in table.seats)
        if is_own or seen.organises or round_.final:
            lines.append(
                Item(f"Table {table.number}{_ENDINGS.get(table.status, '')}", _seats(table))
            )
        if is_own and table.game:
            lines += link_to("Your game", "game", table.game)
        if is_own and table.status == "last_day":
            lines.append("You may finish that game, but it now counts only for your rating.")
    if round_.last_day and round_.status == "playing":
        lines.append(Item("Games count until", moment_in_words(round_.last_day, reader.time_zone)))
    return Section(round_name(seen.league, round_.number).capitalize(), lines)


def _seats(table: LeagueTable) -> str:
    return f"{'; '.join(map(_seat, table.by_place))}."


def _seat(seat: LeagueSeat) -> str:
    score = f", score {seat.score}" if seat.place else ""
    return f"{seat.animal} ({seat.name}){score}{wording.LEFT.get(seat.left, '')}"


def _progress(seen: Overview) -> Section:
    now = timezone.now()
    lines: list[Line] = [
        Offer(
            f"status #{each.game.hex[:HANDLE_LENGTH]}",
            f"fetches {round_name(seen.league, each.round)}, table {each.table}"
            f"{', which is SLOW' * each.slow}: in turn {each.turn}, waiting for {each.waiting_for} "
            f"for {about_as_long(round((now - each.since).total_seconds()))}.",
        )
        for each in seen.progress[:MOST_RANKED]
    ]
    return Section("Tables still playing, the slowest first", lines)


def _players(seen: Overview) -> Section:
    shown = seen.players if seen.organises or not seen.standings else []
    return Section("Players", [Item(f"Number {each.id}", _player(each)) for each in shown])


def _player(player: LeaguePlayer) -> str:
    address = f" ({player.email})" if player.email not in (None, player.name) else ""
    mail = {"bounced": "the invitation has bounced", "waiting": "to be mailed as others join"}
    return f"{player.name}{address}, {mail.get(player.mail or '', player.status)}."


def _to_do(seen: Overview) -> Section:
    league, lines = seen.league, list[Line]()
    if league.status == LeagueStatus.FINISHED:
        return Section("", [])
    if seen.own and seen.own.status == EntryStatus.INVITED:
        lines.append(Offer("league join", "enters you."))
    if seen.organises:
        lines += [
            Offer("league last day DATE", "ends the round after that day.")
            if league.slots
            else Offer("league start", "seats those who have joined, and begins the games."),
            Offer("league invite ADDRESS", "invites more players."),
            Offer("league replace WHO with ADDRESS", "corrects an address, or replaces a player."),
            Offer("help league", "tells the other commands."),
            *([] if league.slots else entrance(league)),
        ]
    return Section("What you can do", lines)


def _content(notice: Notice, league: League | None, topic: str, body: list[Section]) -> Content:
    title = league.name if league else "Glacier Post"
    ending: list[Line] = [Offer("league", "shows how it stands."), *_page(league)] if league else []
    return Content(
        kind=NoticeKind(notice.kind),
        game=None,
        topic=topic,
        # Wrapped onto a line of its own, the word would read as a command.
        headline=f"{title}: {topic[0].lower()}{topic[1:]}.".replace(" league", "\u00a0league"),
        body=[*body, Footer("", [*ending, Offer("help", "lists the commands."), CREDIT])],
        name=title,
    )


def _league_of(notice: Notice) -> League | None:
    """None if it has been called off meanwhile."""
    return League.objects.filter(pk=notice.league).first() if notice.league else None


def _invitation(notice: Notice) -> Content | None:
    league, invited = _league_of(notice), {"player": notice.player, "status": EntryStatus.INVITED}
    if not (league and (entry := league.entries.filter(**invited).first())):
        return None
    name = notice.player.name or entry.listed_name
    opening: list[Line] = [
        "You are invited to play in a league of Dominant Species, by mail. You join once, and are "
        "then seated in each round. When it is your move you get a mail, and answer by replying.",
        Item("Invited by", league.organiser.shown_name if league.organiser else FORMER_PLAYER),
    ]
    answers: list[Line] = [
        "Reply with one of these on a line of its own, before the organiser starts the league.",
        *([Offer("join", f"enters you as {name}.")] if name else []),
        Offer(
            "join as NAME", "enters you. In place of NAME, write what the others should call you."
        ),
        Offer("decline", "tells the organiser that you will not play."),
    ]
    newcomer: list[Line] = [WHAT_IT_IS, Offer("learn", "starts a coached game against the bot.")]
    body = [
        Section("", opening),
        Section("Your answer", answers),
        Section("The league", [*wording.terms_of(league), wording.SCORING]),
        Section("The game", newcomer),
    ]
    return _content(notice, league, "Invitation to a league", body)


def _end_of_round(notice: Notice) -> Content | None:
    if (league := _league_of(notice)) is None:
        return None
    seen = Overview(league, notice.player)
    ended = seen.rounds[notice.seq - 1]
    later = [each for each in seen.rounds if each.status != "finished"]
    news: list[Line]
    if league.status == LeagueStatus.FINISHED and not later and _was_last(league, notice.seq):
        topic = "The league is over"
        news = [Item("Its winner", line.name) for line in seen.standings if line.rank == 1]
    else:
        topic, news = f"Round {notice.seq} is over", [_what_follows(seen, notice.seq)]
    body = [Section("", news), _standings(seen), _round(seen, ended, notice.player)]
    if seen.organises:
        body.append(Section("", ["The standings are attached, for a spreadsheet."]))
    return _content(notice, league, topic, body)


def _was_last(league: League, number: int) -> bool:
    return league.rounds.order_by("ended_at").values_list("number", flat=True).last() == number


def _what_follows(seen: Overview, ended: int) -> str:
    league = seen.league
    if league.at_once and any(e.status != "finished" and not e.final for e in seen.rounds):
        return "The other rounds go on."
    if ended < league.round_count and not league.at_once:
        return f"Round {ended + 1} begins now. Each new game sends its players a mail."
    return "The leaders now play the final." if league.final else ""


def _news(notice: Notice) -> Content | None:
    if not (sections := from_remarks(notice.remarks)):
        return None
    untitled = [Section("", section.lines) for section in sections]
    return _content(notice, _league_of(notice), sections[0].title, untitled)


define(Kind(NoticeKind.LEAGUE_INVITATION, ("Invitation", "you are invited"), write=_invitation))
define(Kind(NoticeKind.LEAGUE_ROUND, ("A round is over", "a round is over"), write=_end_of_round))
define(Kind(NoticeKind.LEAGUE_NEWS, ("News", "news of a league"), write=_news))
