"""A league as one viewer sees it. It reads the tables' stored placings, and folds no log."""

from collections import defaultdict
from datetime import datetime, timedelta
from fractions import Fraction
from functools import cached_property
from operator import attrgetter
from statistics import median
from typing import Literal, NamedTuple
from uuid import UUID

from django.utils import timezone
from msgspec import Struct

from engine.rules.names import Animal
from games.accounts.models import FORMER_PLAYER, Player
from games.log import store
from games.models import Seat
from games.models.statements import read_rows
from games.text import may_hold_address

from . import scoring
from .models import Entry, EntryStatus, League, LeagueStatus, Round, Table

# A table is slow if it has stood still this long, or is this far behind the middle of its round.
SLOW_AFTER = timedelta(days=2)
SLOW_TURNS = 2
_DIGITS = 6
_NUMBER = attrgetter("number")
_ENTRIES = Entry.objects.select_related("player").only(
    *("status", "slot", "address", "listed_name", "unmailed", "bounced"),
    *("player__name", "player__email", "player__meets_strangers"),
)
RoundStatus = Literal["waiting", "playing", "finished"]


class LeaguePlayer(Struct):
    """`id` is the player's number in this league. Only the organiser gets `email` and `mail`.

    `mail` is `waiting` while the limits hold the invitation back, and `bounced` if it came back.
    """

    id: int
    name: str
    status: EntryStatus
    email: str | None
    mail: Literal["waiting", "bounced"] | None


class LeagueSeat(Struct):
    """Of whoever began in it; `player` is null for the bot. `left` says how they left it."""

    player: int | None
    name: str
    animal: Animal
    place: int | None = None
    score: int | None = None
    points: int | None = None
    share: float | None = None
    left: str | None = None


class LeagueTable(Struct):
    """`seq` is the last event of its game that counts, once it is ranked."""

    number: int
    game: UUID | None
    status: Literal["playing", "finished", "last_day", "abandoned", "empty"]
    seq: int | None
    seats: list[LeagueSeat]

    @property
    def by_place(self) -> list[LeagueSeat]:
        return sorted(self.seats, key=lambda seat: seat.place or 0)


class LeagueRound(Struct):
    """Its tables are listed once it has begun. `last_day` is the moment at which that day ends."""

    number: int
    final: bool
    status: RoundStatus
    last_day: datetime | None
    tables: list[LeagueTable]


class LeagueResult(Struct):
    round: int
    game: UUID
    animal: Animal
    place: int | None
    points: int
    share: float


class Standing(Struct):
    """`share` is the mean over `games`. The `final` orders its players, and adds no points."""

    rank: int
    player: int
    name: str
    points: int
    share: float
    left: bool
    games: list[LeagueResult]
    final: LeagueResult | None


class Progress(Struct):
    """A table that is still to be ranked. `since` is the time of its game's last event."""

    round: int
    table: int
    game: UUID
    turn: int
    waiting_for: str
    since: datetime
    slow: bool


class _Counted(NamedTuple):
    result: LeagueResult
    share: Fraction


class Overview:
    def __init__(self, league: League, viewer: Player | None) -> None:
        self.league, self.organises = league, league.is_organiser(viewer)
        self._entries = list(_ENTRIES.filter(league=league))
        self.own = next((e for e in self._entries if viewer and e.player_id == viewer.pk), None)
        self.is_member = self.organises or bool(self.own and self.own.is_member)
        self._names = {e.pk: self._name(e, at) for at, e in enumerate(self._entries, 1)}
        self._counted: dict[int, list[_Counted]] = defaultdict(list)

    @property
    def title(self) -> str:
        is_hidden = not (self.is_member or self.own) and may_hold_address(self.league.name)
        return "A league" if is_hidden else self.league.name

    def _name(self, entry: Entry, number: int) -> str:
        """An outsider gets no address, nor the part of one that stands in for a missing name."""
        if (player := entry.player) is None:
            return FORMER_PLAYER
        if entry is self.own and not entry.is_member:
            return player.name or entry.listed_name or player.shown_name
        if not self.is_member:
            return player.public_name or f"Player {number}"
        if self.organises and entry.address and not entry.is_member:
            return entry.listed_name or entry.address
        return player.name or (self.organises and entry.address) or player.shown_name

    @cached_property
    def players(self) -> list[LeaguePlayer]:
        """Those who are only invited are the organiser's business, and their own."""
        return [
            LeaguePlayer(
                entry.pk,
                self._names[entry.pk],
                EntryStatus(entry.status),
                (entry.address or None) if self.organises else None,
                self._mail(entry),
            )
            for entry in self._entries
            if self.organises or entry.is_member or entry is self.own
        ]

    def _mail(self, entry: Entry) -> Literal["waiting", "bounced"] | None:
        if not self.organises:
            return None
        return "bounced" if entry.bounced else "waiting" if entry.unmailed else None

    @cached_property
    def _stored(self) -> dict[Round, list[Table]]:
        """In order. A round that is being laid has some of its tables."""
        rounds = sorted(read_rows(Round, league=self.league.pk), key=_NUMBER)
        tables: dict[int, list[Table]] = {each.pk: [] for each in rounds}
        for table in sorted(read_rows(Table, round=[*tables]), key=_NUMBER):
            tables[table.round_id].append(table)
        return {each: tables[each.pk] for each in rounds}

    @cached_property
    def rounds(self) -> list[LeagueRound]:
        league, rounds = self.league, []
        numbers = range(1, league.round_count + league.final + 1)
        for row in self._stored or [Round(number=number) for number in numbers]:
            shown = [self._table(row, table) for table in self._stored[row]] if row.is_open else []
            status: RoundStatus = (
                "finished" if row.ended_at else "playing" if row.is_open else "waiting"
            )
            is_final = row.number > league.round_count
            rounds.append(LeagueRound(row.number, is_final, status, row.ends_at, shown))
        return rounds

    @property
    def rounds_on(self) -> list[LeagueRound]:
        return [each for each in self.rounds if each.status == "playing"]

    @property
    def is_being_seated(self) -> bool:
        """No round is on, or one is past its last day, and a worker has yet to go on from there."""
        now, on = timezone.now(), self.rounds_on
        is_due = not on or any(each.last_day and each.last_day <= now for each in on)
        return self.league.status == LeagueStatus.PLAYING and is_due

    def _table(self, round_: Round, table: Table) -> LeagueTable:
        seats = [
            LeagueSeat(entry, self._names[entry] if entry else "Bot", Animal(animal))
            for entry, (_, animal) in zip(
                table.entries, round_.seating[table.number - 1], strict=True
            )
        ]
        placings = [scoring.Placing(*each) for each in table.placings]
        for seat, placing, share in zip(seats, placings, scoring.shares(placings), strict=False):
            seat.place, seat.score, seat.left = placing.place, placing.score, placing.left or None
            seat.points = points = scoring.points(placing, len(seats))
            seat.share = rounded = round(float(share), _DIGITS)
            if seat.player and table.game_id:
                facts = round_.number, table.game_id, seat.animal, seat.place, points, rounded
                self._counted[seat.player].append(_Counted(LeagueResult(*facts), share))
        status = table.ending or "playing"
        return LeagueTable(table.number, table.game_id, status, table.seq, seats)  # type: ignore[arg-type]

    @cached_property
    def standings(self) -> list[Standing]:
        """Players who are level share a rank, and stand in the order of the lot at the start."""
        final = next((each.number for each in self.rounds if each.final), None)
        seated = [entry for entry in self._entries if entry.slot is not None]
        lines = [self._standing(e, final) for e in sorted(seated, key=lambda e: e.slot or 0)]
        ranks: dict[object, int] = {}
        lines.sort(key=lambda line: line[0])
        for rank, (order, line) in enumerate(lines, 1):
            line.rank = ranks.setdefault(order, rank)
        return [line for _, line in lines]

    def _standing(
        self, entry: Entry, final: int | None
    ) -> tuple[tuple[bool, int, int, float], Standing]:
        counted = self._counted[entry.pk]
        games = [each for each in counted if each.result.round != final]
        last = next((each.result for each in counted if each.result.round == final), None)
        points = sum(each.result.points for each in games)
        # Added as fractions, so that equal means come out equal.
        share = float(sum(each.share for each in games) / max(len(games), 1))
        return (last is None, (last and last.place) or 0, -points, -share), Standing(
            rank=0,
            player=entry.pk,
            name=self._names[entry.pk],
            points=points,
            share=round(share, _DIGITS),
            left=entry.status == EntryStatus.LEFT,
            games=[each.result for each in games],
            final=last,
        )

    @cached_property
    def progress(self) -> list[Progress]:
        """For the organiser: the slow tables first, and then those that have waited longest."""
        if not (self.organises and self.league.status == LeagueStatus.PLAYING):
            return []
        playing = {
            table.game_id: (each.number, table.number)
            for each, tables in self._stored.items()
            for table in tables
            if table.game_id and not table.ending
        }
        situations = dict(zip(playing, store.load_all([*playing]), strict=True))
        turns = defaultdict(list)
        for game, (number, _) in playing.items():
            turns[number].append(situations[game].state.turn)
        usual = {number: median(some) for number, some in turns.items()}
        now, asked, found = timezone.now(), self._awaited_in([*playing]), []
        for game, (number, table) in playing.items():
            turn, since = situations[game].state.turn, situations[game].moment
            slow = now - since >= SLOW_AFTER or usual[number] - turn >= SLOW_TURNS
            name = asked.get(game, "the bot")
            found.append(Progress(number, table, game, turn, name, since, slow))
        return sorted(found, key=lambda each: (not each.slow, each.since))

    def _awaited_in(self, games: list[UUID]) -> dict[UUID, str]:
        seats = Seat.objects.filter(game__in=games, awaited=True, player__isnull=False).order_by()
        names = {entry.player_id: self._names[entry.pk] for entry in self._entries}
        return {
            game: names.get(pk) or Player(name=name).public_name or "a substitute"
            for game, pk, name in seats.values_list("game", "player", "player__name")
        }
