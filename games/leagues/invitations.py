"""Putting people on a league's list, and mailing them no faster than the limits allow."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction

from engine.briefing.sections import Item, Offer
from games.accounts.models import MAX_NAME_LENGTH, Player
from games.accounts.names import name_or_none
from games.club.fellows import fellow_called, fellows_by_name
from games.errors import InvalidRequest, LimitReached, WrongMoment
from games.models import Invitation, NoticeKind, statements
from games.play.lobby import count_invitations, room_for_invitations
from games.rates import lock_quotas
from games.write.notices import notify_of_league

from .finding import locked, require_unfinished
from .lists import Listed
from .models import Entry, EntryStatus, League, LeagueStatus
from .news import tell

MIN_PLAYERS, MAX_PLAYERS = 4, 200
MAX_UNMAILED = 200
_ONESELF = ("me", "myself")


def enter(league: League, organiser: Player, listed: Sequence[Listed]) -> None:
    """All of the list or none. The caller holds the league's lock."""
    entries = {entry.player_id: entry for entry in league.entries.exclude(player=None)}
    present = sum(entry.status != EntryStatus.LEFT for entry in entries.values())
    if present + len(listed) > MAX_PLAYERS and league.status == LeagueStatus.INVITING:
        raise InvalidRequest(
            f"A league has at most {MAX_PLAYERS} players; this would have {present + len(listed)}."
        )
    new: list[Entry] = []
    again: list[Entry] = []
    for player, one in _players(organiser, listed).items():
        entry = entries.get(player.pk) or Entry(league_id=league.pk, player_id=player.pk)
        if entry.pk and entry.status == EntryStatus.JOINED:
            raise InvalidRequest(f"{_quoted(one)} is in the league already.")
        if entry.pk and entry.status == EntryStatus.INVITED and not league.slots:
            raise InvalidRequest(f"{_quoted(one)} is invited already.")
        entry.status, entry.unmailed, entry.bounced = EntryStatus.INVITED, True, False
        entry.address = one.address
        if one.address and one.name:
            entry.listed_name = name_or_none(one.name, MAX_NAME_LENGTH) or ""
        if player == organiser and league.status == LeagueStatus.INVITING:
            entry.status, entry.unmailed = EntryStatus.JOINED, False
        (again if entry.pk else new).append(entry)
    statements.insert(new)
    Entry.objects.bulk_update(again, ["status", "unmailed", "bounced", "address", "listed_name"])
    _mail(league, organiser)
    if Entry.objects.filter(league__organiser=organiser, unmailed=True).count() > MAX_UNMAILED:
        raise LimitReached(
            f"At most {MAX_UNMAILED} of your invitations can wait to be mailed. Try again when "
            "more of your guests have joined, or tomorrow."
        )


def _quoted(one: Listed) -> str:
    return f'"{(one.address or one.name)[:80]}"'


def _players(organiser: Player, listed: Sequence[Listed]) -> dict[Player, Listed]:
    at_address = Player.objects.enrol_all([one.address for one in listed if one.address])
    fellows = {} if all(one.address for one in listed) else fellows_by_name(organiser)
    found: dict[Player, Listed] = {}
    for one in listed:
        if one.address:
            player = at_address[one.address]
        elif one.name.casefold() in _ONESELF:
            player = organiser
        else:
            player = _called(organiser, one, fellows)
        if earlier := found.get(player):
            also = "" if _quoted(earlier) == _quoted(one) else f", also as {_quoted(earlier)}"
            raise InvalidRequest(f"{_quoted(one)} is on the list twice{also}.")
        found[player] = one
    return found


def _called(organiser: Player, one: Listed, fellows: dict[str, list[Player]]) -> Player:
    try:
        return fellow_called(one.name, fellows)
    except InvalidRequest as refusal:
        if one.name.casefold() == organiser.shown_name.casefold():
            return organiser
        raise InvalidRequest(f"Who is {_quoted(one)}? {refusal}") from refusal


def _unmailed(league_id: UUID) -> list[int]:
    entries = Entry.objects.filter(league=league_id, unmailed=True)
    return [*filter(None, entries.values_list("player", flat=True))]


def _mail(league: League, organiser: Player) -> None:
    waiting = _unmailed(league.id)
    lock_quotas(f"invitations {player}" for player in (organiser.pk, *waiting))
    guests = room_for_invitations(organiser, waiting)
    statements.insert_copies(Invitation(sender=organiser), "guest", guests)
    still_waiting = set(waiting).difference(guests)
    league.entries.filter(unmailed=True).exclude(player__in=still_waiting).update(unmailed=False)
    notify_of_league(NoticeKind.LEAGUE_INVITATION, guests, league.id)


def leagues_with_unmailed() -> list[League]:
    waiting = Entry.objects.filter(unmailed=True).values("league")
    return list(League.objects.filter(pk__in=waiting).select_related("organiser"))


def mail_more(league: League) -> None:
    """Each guest who joins makes room for another, and so does each new day."""
    if league.organiser and room_for_invitations(league.organiser, _unmailed(league.id)):
        with locked(league.id):
            _mail(league, league.organiser)


@transaction.atomic
def admit(league: League, address: str) -> None:
    """Whoever has the link may open an account. It counts as an invitation of the organiser's."""
    require_unfinished(league)
    if league.organiser is None:
        raise WrongMoment("This league has no organiser any more, and takes no new players.")
    count_invitations(None, league.organiser, Player.objects.enrol(address))


@transaction.atomic
def note_bounce(league_id: UUID, guest: Player) -> None:
    """Its invitation cannot be delivered. The organiser is told once."""
    invited = Entry.objects.filter(league=league_id, player=guest, status=EntryStatus.INVITED)
    entry = invited.select_related("league").first()
    if entry and invited.filter(bounced=False).update(bounced=True):
        name, who = entry.address or guest.shown_name, entry.address or entry.pk
        tell(
            entry.league,
            [entry.league.organiser_id],
            "An invitation has bounced",
            Item(name, "our mail to them came back. The address may be mistyped."),
            Offer(f"league replace {who} with ADDRESS", "invites the right one.", "Replying"),
            Offer(f"league drop {who}", "withdraws the invitation.", "Replying"),
        )
