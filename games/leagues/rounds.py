"""Rounds begin and end by themselves.

Each step is a short transaction that first looks whether it is still to be done. So any worker can
take up a league at any point, also after a crash or beside another worker.
"""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from random import Random
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from engine.rules.names import Animal, Option
from games import stopping
from games.accounts.days import end_of
from games.errors import NoSuchLeague
from games.log import lifecycle, store
from games.models import Event, Game, NoticeKind, Seat
from games.models.game import MAX_NAME_LENGTH
from games.play.lobby import create_seated_game
from games.write.notices import notify_of_league
from games.write.transaction import change_game

from . import invitations, scoring
from .finding import locked, members
from .models import Ending, Entry, EntryStatus, League, LeagueStatus, Round, Table
from .news import work_left
from .organising import round_name
from .overview import Overview
from .seating import seat
from .seating.animals import least_played

logger = logging.getLogger(__name__)

# SQLite keeps no queue of writers, so a move gets in only if the lock is left free for a while.
_PAUSE_SECONDS = 0.01
_ENDINGS = {lifecycle.Finished.kind: Ending.FINISHED, lifecycle.Abandoned.kind: Ending.ABANDONED}


def run_leagues() -> None:
    for league in invitations.leagues_with_unmailed():
        _try(invitations.mail_more, league)
    seated = Exists(Round.objects.filter(league=OuterRef("pk")))
    is_due = ~seated | Exists(_due_rounds().filter(league=OuterRef("pk")))
    for league in League.objects.filter(is_due, status=LeagueStatus.PLAYING):
        _try(advance, league)


def _try(work: Callable[[League], None], league: League) -> None:
    try:
        with suppress(NoSuchLeague):
            work(league)
    except Exception:
        logger.exception("League %s could not go on, and will be tried again.", league.id)


def _due_rounds() -> QuerySet[Round]:
    unranked = Exists(Table.objects.filter(round=OuterRef("pk"), ending=""))
    is_due = Q(is_open=False) | Q(ends_at__lte=timezone.now()) | ~unranked
    return Round.objects.filter(is_due, begun_at__isnull=False, ended_at=None)


def advance(league: League) -> None:
    """Does all that is due in a league that has been started. Call it outside a transaction."""
    if not league.rounds.exists():
        _seat(league)
    while not stopping.is_set() and (due := _due_rounds().filter(league=league).first()):
        if due.is_open:
            _end(league, due)
            continue
        done = set(due.tables.values_list("number", flat=True))
        for number in sorted(set(range(1, len(due.seating) + 1)) - done):
            if stopping.is_set():
                return
            _open_table(league.id, due, number)
            stopping.wait(_PAUSE_SECONDS)
        Round.objects.filter(pk=due.pk).update(is_open=True)


def _seat(league: League) -> None:
    seating = seat(league.slots, league.table_size, league.round_count, league.seed)
    with locked(league.id):
        if league.rounds.exists():
            return
        rounds = [
            Round(league=league, number=number, seating=tables)
            for number, tables in enumerate([*seating, []] if league.final else seating, 1)
        ]
        for each in rounds[: league.round_count if league.at_once else 1]:
            _begin(league, each)
        Round.objects.bulk_create(rounds)


def _begin(league: League, round_: Round) -> None:
    round_.begun_at = timezone.now()
    if league.round_days:
        zone = league.organiser.time_zone if league.organiser else "UTC"
        today = timezone.localdate(timezone=ZoneInfo(zone))
        round_.ends_at = end_of(today + timedelta(days=league.round_days), zone)


def _open_table(league_id: UUID, round_: Round, number: int) -> None:
    """The bot has a drop-out's seat. The organiser has no powers at a table where they play."""
    seats = round_.seating[number - 1]
    with locked(league_id) as league:
        if round_.tables.filter(number=number).exists():
            return
        joined = league.entries.filter(status=EntryStatus.JOINED, slot__in=[s for s, _ in seats])
        in_slot = {each.slot: each for each in joined.select_related("player") if each.player}
        entries = [in_slot.get(slot) for slot, _ in seats]
        table = Table(round=round_, number=number, entries=[e and e.pk for e in entries])
        if in_slot:
            players = [entry.player if entry else None for entry in entries]
            game = Game(
                name=_game_name(league, round_.number, number),
                public=league.public,
                hints=league.hints,
                organiser_id=None
                if any(map(league.is_organiser, players))
                else league.organiser_id,
            )
            animals = [Animal(animal) for _, animal in seats]
            options = map(Option, league.options)
            rows = [_seat_of(league, entry) for entry in entries]
            create_seated_game(game, rows, animals, options, league.deadline_hours)
            table.game = game
        else:
            table.ending = Ending.EMPTY
        table.save()


def _seat_of(league: League, entry: Entry | None) -> Seat:
    """At the table too, the organiser is shown the addresses that they gave."""
    seat = Seat(player=entry.player if entry else None)
    if entry and entry.address and league.organiser_id not in (None, entry.player_id):
        seat.typed_address, seat.typed_by_id = entry.address, league.organiser_id
    return seat


def _game_name(league: League, round_number: int, table: int) -> str:
    ending = f", {round_name(league, round_number)}"
    ending += f", table {table}" if round_number <= league.round_count else ""
    return league.name[: MAX_NAME_LENGTH - len(ending)].rstrip() + ending


@receiver(store.events_stored)
def rank_when_over(rows: Sequence[Event], **_: object) -> None:
    """In the game's own transaction, so the standings are never behind its result."""
    for row in rows:
        if row.kind in _ENDINGS:
            _rank(row.game_id)


def _rank(game_id: UUID) -> None:
    """The caller holds the game's lock. Nothing after the round's last day counts."""
    table = Table.objects.filter(game=game_id, ending="").select_related("round").first()
    if table is None:
        return
    log = store.entries(game_id)
    if end := table.round.ends_at:
        end = max(end, datetime.fromisoformat(log[0].at))
        log = [entry for entry in log if datetime.fromisoformat(entry.at) <= end]
    endings = (_ENDINGS[each.data.kind] for each in log if each.data.kind in _ENDINGS)
    table.ending = next(endings, Ending.LAST_DAY)
    table.seq, table.placings = log[-1].seq, scoring.placings(log)
    table.save(update_fields=["ending", "seq", "placings"])
    work_left.send(None)


def rank_again() -> None:
    """Works out every stored placing anew from its log."""
    for table in list(Table.objects.exclude(seq=None)):
        assert table.game_id
        table.placings = scoring.placings(store.entries(table.game_id, upto=table.seq))
        table.save(update_fields=["placings"])


def _end(league: League, round_: Round) -> None:
    for game_id in list(round_.tables.filter(ending="").values_list("game", flat=True)):
        with change_game(game_id):
            _rank(game_id)
    with locked(league.id) as current:
        on = current.rounds.filter(ended_at=None)
        if not on.filter(pk=round_.pk).update(ended_at=timezone.now()):
            return
        notify_of_league(NoticeKind.LEAGUE_ROUND, members(current), current.id, seq=round_.number)
        following = on.first()
        if following is None:
            _finish(current)
        elif following.begun_at is None:
            _follow_with(current, following)


def _follow_with(league: League, following: Round) -> None:
    if following.number > league.round_count:
        following.seating = _final(league)
    if following.seating:
        _begin(league, following)
        following.save()
    else:
        following.delete()
        _finish(league)


def _finish(league: League) -> None:
    league.status, league.link = LeagueStatus.FINISHED, None
    league.save(update_fields=["status", "link"])
    league.entries.update(unmailed=False)


def _final(league: League) -> list[list[tuple[int | None, Animal]]]:
    """The leaders who are still in the league. With fewer than two there is no final."""
    slots = dict(league.entries.filter(status=EntryStatus.JOINED).values_list("pk", "slot"))
    standings = Overview(league, None).standings
    leaders = [line for line in standings if line.player in slots][: league.table_size]
    if len(leaders) < 2:
        return []
    played = [[result.animal for result in line.games] for line in leaders]
    animals = least_played(played, Random(league.seed))
    return [[(slots[line.player], animal) for line, animal in zip(leaders, animals, strict=True)]]
