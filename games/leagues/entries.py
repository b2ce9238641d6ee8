"""Joining a league and leaving it, and the organiser's changes to its list."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Q

from engine.briefing.sections import Item, Offer
from games.accounts.models import Player
from games.accounts.preferences import change_settings
from games.errors import InvalidRequest, NoSuchLeague, NotAllowed, WrongMoment
from games.log.hosted import HostedGame
from games.log.lifecycle import Leave, Status
from games.models import Invitation, Seat
from games.play.lobby import hide_addresses
from games.play.seats import resign
from games.rates import SEATS_TAKEN, as_caller, count

from .finding import league_at, locked, members, organised_by, require_unfinished
from .invitations import MAX_PLAYERS, enter
from .lists import Listed, read_entry
from .models import Entry, EntryStatus, League, LeagueStatus, Table
from .news import tell


def join(
    player: Player, league_id: UUID, *, name: str | None = None, link: str | None = None
) -> League:
    """Joining twice is harmless. Once the league is on, it takes a drop-out's coming seats."""
    with locked(league_id) as league:
        entry = league.entries.filter(player=player).first() or _newcomer(league, player, link)
        if entry.status == EntryStatus.LEFT:
            raise NotAllowed("You have left this league. Its organiser can invite you again.")
        player.agree()
        if name := name or (None if player.name else entry.listed_name):
            change_settings(player, name=name)
        if entry.status != EntryStatus.JOINED:
            _accept(league, entry, player)
    return league


def _newcomer(league: League, player: Player, link: str | None) -> Entry:
    if not league.is_organiser(player):
        if link is None or league_at(link) != league:
            raise NoSuchLeague
        count(SEATS_TAKEN, as_caller(player))
        if not league.has_strangers:
            league.has_strangers = True
            league.save(update_fields=["has_strangers"])
            hide_addresses([*Player.objects.filter(pk__in=members(league))])
    if league.status == LeagueStatus.INVITING and league.entries.count() >= MAX_PLAYERS:
        raise WrongMoment(f"This league is full: it has {MAX_PLAYERS} players.")
    return Entry(league=league, player=player)


def _accept(league: League, entry: Entry, player: Player) -> None:
    was_invited = entry.pk is not None
    if league.status != LeagueStatus.INVITING:
        if not (vacant := vacant_slots(league)):
            raise WrongMoment("It is too late to join: this league has begun, and has no place.")
        entry.slot = entry.slot if entry.slot in vacant else vacant[0]
    entry.status, entry.unmailed, entry.bounced = EntryStatus.JOINED, False, False
    entry.save()
    if league.has_strangers:
        hide_addresses([player])
    Invitation.objects.filter(game=None, sender=league.organiser_id, guest=player).delete()
    if league.is_organiser(player):
        return
    if league.status != LeagueStatus.INVITING:
        news = Item(_called(entry), "they play in a drop-out's place from the next round on.")
        tell(league, [league.organiser_id], "A player has joined", news)
    elif was_invited and not league.entries.filter(status=EntryStatus.INVITED).exists():
        start = Offer("league start", "seats the players and begins the games.", "Replying")
        tell(league, [league.organiser_id], "Everybody has joined", start)


def vacant_slots(league: League) -> list[int]:
    """Those of drop-outs, while a round in which they would have played is still to begin."""
    begun = league.rounds.filter(number__lte=league.round_count).exclude(begun_at=None).count()
    if league.at_once or begun == league.round_count:
        return []
    taken = league.entries.filter(status=EntryStatus.JOINED).values_list("slot", flat=True)
    return sorted(set(range(league.slots)).difference(taken))


def leave(player: Player, league_id: UUID) -> League:
    """Declines an invitation, or drops out and resigns the league's games that still count."""
    with locked(league_id) as league:
        if (entry := league.entries.filter(player=player).first()) is None:
            raise (
                WrongMoment("You do not play here.")
                if league.is_organiser(player)
                else NoSuchLeague
            )
        require_unfinished(league)
        if entry.status == EntryStatus.LEFT:
            return league
        title = "A player has left" if entry.is_member else "A guest has declined"
        news = Item(_called(entry), "they are out of the league.")
        take_off(entry)
        for hosted in _games_on(league, player):
            if hosted.situation.seats[hosted.seat_of(player).number].leave is not Leave.RESIGNED:
                resign(player, hosted.game.id)
        if not league.is_organiser(player):
            more = [_HOW_TO_REPLACE] if vacant_slots(league) else []
            tell(league, [league.organiser_id], title, news, *more)
    return league


_HOW_TO_REPLACE = Offer(
    "league invite ADDRESS", "offers their coming seats. Otherwise the bot has them.", "Replying"
)


def _games_on(league: League, player: Player) -> list[HostedGame]:
    unranked = Table.objects.filter(round__league=league, ending="").values("game")
    seats = Seat.objects.filter(player=player, game__in=unranked, game__status=Status.PLAYING)
    here = seats.filter(game__moved_at=None).select_related("game").order_by("game")
    return [HostedGame(seat.game) for seat in here]


def take_off(entry: Entry) -> None:
    if entry.slot is None:
        entry.delete()
    else:
        entry.status, entry.unmailed, entry.bounced = EntryStatus.LEFT, False, False
        entry.save()


def invite(organiser: Player, league_id: UUID, listed: Sequence[Listed]) -> League:
    with organised_by(organiser, league_id, "invite players") as league:
        if not listed:
            raise InvalidRequest("The list names nobody.")
        _invite(league, organiser, listed)
    return league


def _invite(league: League, organiser: Player, listed: Sequence[Listed]) -> None:
    require_unfinished(league)
    if league.status == LeagueStatus.PLAYING and len(listed) > (room := len(vacant_slots(league))):
        raise WrongMoment(
            "The league has begun, so a new player needs a drop-out's place in a coming round, and "
            f"there are {room} of those. A seat in a game that is on is handed over at its table."
        )
    enter(league, organiser, listed)


def drop(organiser: Player, league_id: UUID, number: int, instead: Listed | None = None) -> League:
    """Withdraws or corrects an invitation, or takes a player out of the rounds that are to come.

    Their games go on: the organiser mends those at their tables, where all can see it.
    """
    with organised_by(organiser, league_id, "drop or replace a player") as league:
        require_unfinished(league)
        if (entry := league.entries.filter(pk=number).first()) is None:
            raise InvalidRequest(f"Nobody in this league has the number {number}.")
        if entry.status == EntryStatus.JOINED and entry.player != organiser:
            news = "The organiser has taken you out of the league. You will get no new games."
            tell(league, [entry.player_id], "You are out of the league", news)
        if instead and instead.address and entry.bounced:
            instead = Listed(instead.address, instead.name or entry.listed_name)
        take_off(entry)
        if instead:
            _invite(league, organiser, [instead])
    return league


def entry_called(organiser: Player, league_id: UUID, typed: str) -> int:
    """The number of the entry with the address that the organiser gave, that name or number."""
    with organised_by(organiser, league_id, "drop or replace a player") as league:
        if typed.removeprefix("#").isdecimal() and len(typed) < 12:
            return int(typed.removeprefix("#"))
        wanted = read_entry(typed)
        entries = league.entries.filter(Q(address=wanted.address) if wanted.address else Q())
        found = [
            entry.pk
            for entry in entries.exclude(player=None).select_related("player")
            if wanted.address or wanted.name.casefold() in _names(entry)
        ]
    if len(found) != 1:
        who = "Several players are" if found else "Nobody in this league is"
        raise InvalidRequest(f'{who} called "{typed[:80]}". Give the number from the list.')
    return found[0]


def _names(entry: Entry) -> set[str]:
    shown = entry.player.shown_name if entry.player else ""
    return {entry.listed_name.casefold(), shown.casefold()} - {""}


def _called(entry: Entry) -> str:
    """For the organiser."""
    assert entry.player
    return entry.player.name or entry.address or entry.player.shown_name
