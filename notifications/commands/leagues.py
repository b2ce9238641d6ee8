"""Founding, joining and running a league."""

from collections.abc import Sequence
from uuid import UUID

from engine.briefing.sections import Item, Line, Offer
from games.errors import InvalidRequest
from games.leagues import entries, finding, models, organising
from games.leagues.lists import read_entry
from games.leagues.models import LeagueStatus
from games.leagues.overview import Overview
from games.models import NoticeKind
from notifications.grammar import Command, Script, read_script
from notifications.grammar import leagues as grammar
from notifications.grammar.assent import Matter, Stance, read_answer
from notifications.grammar.league_lists import script_with_a_list
from notifications.grammar.table import Decline, Join, New
from notifications.models import Letter
from notifications.outgoing.contents import leagues as contents

from .context import CommandContext, Handlers, shortened, yes_or_no

MOST_LISTED = 20


def script_in(context: CommandContext, lines: Sequence[str]) -> Script | None:
    """For a mail with a list of players, and for a league's `join`, `decline` or plain yes."""
    name = context.player.shown_name.casefold()
    if script := script_with_a_list(lines, {name, *name.split()[:1]}):
        return script
    if not (context.letter and context.letter.league and context.game_id is None):
        return None
    script = read_script(lines)
    if any(isinstance(command, New) for command in script.commands):
        return None
    if (commands := [*map(_for_the_league, script.commands)]) != script.commands:
        script.commands = commands
        return script
    if script.commands or script.mistakes or not _asks_to_join(context.letter):
        return None
    answer = read_answer(lines, Matter.INVITATION)
    if answer.stance is Stance.UNSURE and not any("?" in line for line in lines):
        raise yes_or_no(lines)
    meant = {Stance.YES: grammar.JoinLeague(name=answer.name), Stance.NO: grammar.LeaveLeague()}
    return Script([meant[answer.stance]]) if answer.stance in meant else None


def _asks_to_join(letter: Letter) -> bool:
    """The invitation does, and so does our answer to a guest who has not said yes or no."""
    if letter.kind == NoticeKind.LEAGUE_INVITATION:
        return True
    if letter.kind == NoticeKind.CONFIRMING or not letter.solicited:
        return False
    invited = models.Entry.objects.filter(league=letter.league, status=models.EntryStatus.INVITED)
    return invited.filter(player=letter.player_id).exists()


def _for_the_league(command: Command) -> Command:
    if isinstance(command, Join) and not command.table:
        return grammar.JoinLeague(name=command.name)
    return grammar.LeaveLeague() if isinstance(command, Decline) else command


def league_meant(context: CommandContext, command: grammar.League) -> UUID:
    """The one that it names, or that of the mail replied to, or the player's only one."""
    own = finding.leagues_of(context.player)
    if command.handle:
        found = list(own.filter(id__startswith=command.handle.removeprefix("#")))
    elif context.league_id:
        return context.league_id
    elif context.game_id and (league := finding.league_of_game(context.game_id)):
        context.league_id = league
        return league
    else:
        found = list(own.exclude(status=LeagueStatus.FINISHED)[:2]) or list(own[:2])
    if len(found) != 1:
        why = "Write the handle of the one you mean after the word league" if found else ""
        raise InvalidRequest(f"{why or 'You have no such league'}. 'leagues' lists yours.")
    context.league_id = found[0].id
    return found[0].id


def consequence(context: CommandContext, command: grammar.League) -> str:
    """What its writer is warned of, if it must be confirmed."""
    match command:
        case grammar.StartLeague():
            return "Those who have joined are seated, and the games begin. The others are left out."
        case grammar.CallOffLeague():
            return "The league is deleted."
        case grammar.InviteToLeague(listed=listed):
            return f"Invited to the league: {', '.join(e.address or e.name for e in listed)}."
        case grammar.DropFromLeague(who=who, instead=instead):
            return f"{who} is out of the league{instead and f', and {instead} is invited'}."
        case grammar.LastDay(day=day) if day.lower() != organising.NONE:
            league = finding.seen_by(context.player, league_meant(context, command))
            which = f"round {command.round}" if command.round else "each round that is on"
            return (
                f"In {which} of {shortened(league.name)}, a game that is still on is then ranked "
                "as if it ended."
            )
        case grammar.PublishLeague(on=True):
            return organising.publicity(True)
        case grammar.LeaveLeague():
            mine = {"league": league_meant(context, command), "player": context.player}
            if models.Entry.objects.filter(**mine).exclude(slot=None).exists():
                return "You resign the league's games that are still on, and get no new ones."
    return ""


def _show(context: CommandContext, league: models.League) -> None:
    context.league_id = league.id
    for section in contents.as_it_stands(Overview(league, context.player), context.player):
        context.tell_aside(section.title, *section.lines)


def _did(context: CommandContext, league: models.League, *lines: Line) -> None:
    context.changed, context.league_id = True, league.id
    context.tell_aside("Done", Item("The league", shortened(league.name)), *lines)


def _naming(context: CommandContext) -> list[Line]:
    return [] if context.player.name else [Offer("set name NAME", "tells what to call you.")]


def list_leagues(context: CommandContext, _: grammar.Leagues) -> None:
    lines: list[Line] = [
        Offer(
            f"league {league.handle}", f"shows {shortened(league.name)}, which is {league.status}."
        )
        for league in finding.leagues_of(context.player)[:MOST_LISTED]
    ]
    context.tell_aside("Your leagues", *(lines or ["You are in no league."]))
    context.tell_aside(contents.HOW_TO_FOUND.title, *contents.HOW_TO_FOUND.lines)


def show(context: CommandContext, command: grammar.League) -> None:
    _show(context, finding.seen_by(context.player, league_meant(context, command)))


def found(context: CommandContext, command: grammar.NewLeague) -> None:
    if command.terms is None:
        raise InvalidRequest("A mail founds one league, on a line that opens with 'league new'.")
    league = organising.create_league(context.player, command.name, command.listed, command.terms)
    if command.plays:
        entries.join(context.player, league.id)
    _did(context, league, "It is founded, and its players are invited.", *_naming(context))
    _show(context, league)


def join(context: CommandContext, command: grammar.JoinLeague) -> None:
    link = command.link or None
    league_id = finding.league_at(link).id if link else league_meant(context, command)
    had_joined = models.Entry.objects.filter(
        league=league_id, player=context.player, status=models.EntryStatus.JOINED
    ).exists()
    changed = context.changed or not had_joined
    league = entries.join(context.player, league_id, name=command.name or None, link=link)
    _did(
        context,
        league,
        Item("You have joined as", shortened(context.player.shown_name)),
        "You will be seated in each round, and get a mail when your game begins.",
        *_naming(context),
    )
    context.changed = changed


def leave(context: CommandContext, command: grammar.LeaveLeague) -> None:
    _did(context, entries.leave(context.player, league_meant(context, command)), "You are out.")


def start(context: CommandContext, command: grammar.StartLeague) -> None:
    league = organising.start(context.player, league_meant(context, command))
    tables = Offer("league", "shows the tables and the standings.", "Replying")
    _did(context, league, f"It has begun, with {league.slots} players.", tables)


def call_off(context: CommandContext, command: grammar.CallOffLeague) -> None:
    organising.call_off(context.player, league_meant(context, command))
    context.changed, context.league_id = True, None
    context.tell_aside("Done", "The league is called off.")


def invite(context: CommandContext, command: grammar.InviteToLeague) -> None:
    league = entries.invite(context.player, league_meant(context, command), command.listed)
    _did(context, league, Item("Invited", ", ".join(e.address or e.name for e in command.listed)))


def drop(context: CommandContext, command: grammar.DropFromLeague) -> None:
    league_id = league_meant(context, command)
    number = entries.entry_called(context.player, league_id, command.who)
    instead = read_entry(command.instead) if command.instead else None
    league = entries.drop(context.player, league_id, number, instead)
    invited = [Item("Invited instead", command.instead)] if instead else []
    _did(context, league, Item("Out of the league", command.who), *invited)


def last_day(context: CommandContext, command: grammar.LastDay) -> None:
    league_id = league_meant(context, command)
    league = organising.set_last_day(context.player, league_id, command.day, command.round)
    ends_now = command.day.lower() == organising.NOW
    _did(context, league, "The round ends now." if ends_now else "The players are told.")
    if not ends_now:
        _show(context, league)


def publish(context: CommandContext, command: grammar.PublishLeague) -> None:
    league = organising.set_public(context.player, league_meant(context, command), command.on)
    context.tell_aside("Who may watch", organising.publicity(league.public))


def link(context: CommandContext, command: grammar.LeagueLink) -> None:
    league = organising.set_link(context.player, league_meant(context, command), command.on)
    context.tell_aside("The link", *(contents.entrance(league) or ["It no longer works."]))


HANDLERS: Handlers = {
    grammar.Leagues: list_leagues,
    grammar.League: show,
    grammar.NewLeague: found,
    grammar.JoinLeague: join,
    grammar.LeaveLeague: leave,
    grammar.StartLeague: start,
    grammar.CallOffLeague: call_off,
    grammar.InviteToLeague: invite,
    grammar.DropFromLeague: drop,
    grammar.LastDay: last_day,
    grammar.PublishLeague: publish,
    grammar.LeagueLink: link,
}
