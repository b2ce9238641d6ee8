"""Plain SQL for what nearly every request reads, what every move writes, and rows by the hundred.

The ORM takes many times longer to build one of these than the database takes to run it. Each is
the same on SQLite and PostgreSQL, but for the lock, `_joined` and `_LISTED`. Every value is a
parameter.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from games.accounts.models import Player

from .game import Event, Game, Seat, Snapshot
from .rows import Columns, M, marks, moment
from .work import Clock, IdempotencyKey

# Fewer parameters than any SQLite allows in one statement.
_MOST_VALUES = 999
_LAST_SEQ, _LAST_ID = 2**31 - 1, 2**63 - 1

_GAME, _SEAT, _PLAYER = Columns(Game), Columns(Seat), Columns(Player)
_CLOCK, _SNAPSHOT = Columns(Clock), Columns(Snapshot)
_NEXT_CLOCK = Columns(Clock, but=["id", "game"])
_TIME_LEFT = Seat._meta.get_field("time_left")

_HOLDER = f"""
    SELECT {_PLAYER.of("p")} FROM accounts_player p
    JOIN accounts_apitoken t ON t.player_id = p.id WHERE t.digest = %s
"""
# NO KEY lets workers insert rows that point at the game while it is locked.
_LOCK = "SELECT 1 FROM games_game WHERE id = %s FOR NO KEY UPDATE"
_NEWEST = "(SELECT hash FROM games_event WHERE game_id = h.game_id ORDER BY seq DESC LIMIT 1)"
_HEADS = f"SELECT h.game_id, h.seal, h.body, {_NEWEST} FROM games_snapshot h WHERE h.game_id IN"
# A row for each seat. The snapshot is long, and so comes with the first alone.
_GAMES = f"""
    SELECT h.seal, h.body, {_NEWEST},
        (SELECT max(decision) FROM games_botturn WHERE game_id = g.id),
        (SELECT max(until) FROM games_absence WHERE player_id = s.player_id AND NOT booked),
        (SELECT {{listed}}(standing_for, ',') FROM games_order WHERE seat_id = s.id),
        {_GAME.of("g")}, {_SEAT.of("s")}, {_PLAYER.of("p")}, {_CLOCK.of("c")}
    FROM games_game g
    LEFT JOIN games_seat s ON s.game_id = g.id
    LEFT JOIN accounts_player p ON p.id = s.player_id
    LEFT JOIN games_clock c ON c.game_id = g.id AND c.player_id = s.player_id
    LEFT JOIN games_snapshot h ON h.game_id = g.id AND coalesce(s.number, 0) = 0
    WHERE g.id IN
"""
_LISTED = {"postgresql": "string_agg", "sqlite": "group_concat"}
_GAMES_ON = {vendor: _GAMES.format(listed=name) for vendor, name in _LISTED.items()}
# Where each model's columns begin in such a row. The first of them is its id.
_AT_GAME, _AT_SEAT, _AT_PLAYER, _AT_CLOCK = accumulate(
    (len(each.names) for each in (_GAME, _SEAT, _PLAYER)), initial=6
)
# A player's games. The first seat of one stands in for its organiser, who has none.
_OWN = """
    SELECT s.id AS id, g.id AS game, g.name, s.number, s.awaited AS waits, c.expires_at AS due,
        {is_over} AS is_over
    FROM games_seat s JOIN games_game g ON g.id = s.game_id
    LEFT JOIN games_clock c ON c.game_id = g.id AND c.player_id = s.player_id
    WHERE s.player_id = %s {as_player}
    UNION ALL SELECT s.id, g.id, g.name, NULL, g.awaits_organiser, NULL, {is_over}
    FROM games_game g JOIN games_seat s ON s.game_id = g.id AND s.number = 0
    WHERE g.organiser_id = %s {as_organiser}
"""
_IS_OVER = "g.status IN ('finished', 'abandoned')"
_BY_URGENCY = "waits DESC, due NULLS LAST, is_over, id DESC"
_UNSEEN = """
    SELECT l.game_id, count(*), max(l.id) FROM games_chatline l
    LEFT JOIN games_talkseen t ON t.game_id = l.game_id AND t.player_id = %s
    WHERE l.speaker_id <> %s AND l.id > coalesce(t.line, 0) AND l.id <= %s AND l.game_id IN
"""
_STRETCH = "FROM games_event WHERE game_id = %s AND seq > %s AND seq <= %s ORDER BY seq"
_SAVE_SNAPSHOT = f"""
    INSERT INTO games_snapshot ({", ".join(_SNAPSHOT.names)}) VALUES {marks(len(_SNAPSHOT.names))}
    ON CONFLICT (game_id) DO UPDATE
    SET seal = excluded.seal, body = excluded.body, changed_at = excluded.changed_at
"""
_PASS_CLOCK = f"""
    UPDATE games_clock SET {", ".join(f"{name} = %s" for name in _NEXT_CLOCK.names)}
    WHERE game_id = %s AND decision < %s
"""
_SAVE_ANSWER = 'UPDATE games_idempotencykey SET answer = %s WHERE player_id = %s AND "key" = %s'


class Write(NamedTuple):
    """A statement that has yet to be run, by `write` or along with an insertion of events."""

    text: str
    values: list[Any]


class Head(NamedTuple):
    """A game's snapshot, and the hash of its newest event."""

    seal: str
    body: str
    newest: str | None


class OwnGame(NamedTuple):
    cursor: int
    id: UUID
    name: str
    seat: int | None
    """None for its organiser."""


class Unseen(NamedTuple):
    lines: int = 0
    newest: int = 0
    """The id of the last of them."""


@dataclass
class StoredGame:
    """A game's rows as they were at one moment."""

    game: Game
    bot_asked_for: int | None
    """The latest decision that has a turn of the bot."""
    head: Head | None = None
    seats: list[Seat] = field(default_factory=list)
    clocks: list[Clock] = field(default_factory=list)
    last_absences: dict[int | None, datetime] = field(default_factory=dict)
    """For each player, the end of the latest absence that has stopped their clocks."""
    has_queued_orders: bool = False
    standing_for: set[str] = field(default_factory=set)
    """The kinds of decision for which some seat has a standing order."""


def holder_of_token(digest: str) -> Player | None:
    database = _database()
    rows = _ask(database, _HOLDER, [digest])
    return _PLAYER.read(database, rows[0]) if rows else None


def lock_game(game_id: UUID) -> None:
    """A statement that has waited for a lock sees other tables as they were, so this reads none."""
    database = _database()
    # On SQLite a transaction begins by locking the whole database.
    if database.vendor == "postgresql":
        _run(database, _LOCK, [_id(database, game_id)])


def read_game(game_id: UUID) -> StoredGame | None:
    return next(iter(read_games([game_id]).values()), None)


def read_games(game_ids: Sequence[UUID]) -> dict[UUID, StoredGame]:
    database, found, players = _database(), dict[Any, StoredGame](), dict[int, Player]()
    for row in _ask_of_games(_GAMES_ON[database.vendor], game_ids):
        if (stored := found.get(row[_AT_GAME])) is None:
            game = _GAME.read(database, row, _AT_GAME)
            stored = found[row[_AT_GAME]] = StoredGame(game, bot_asked_for=row[3])
        if (pk := row[_AT_PLAYER]) and pk not in players:
            players[pk] = _PLAYER.read(database, row, _AT_PLAYER)
        _add_row(database, stored, row, players.get(pk))
    for stored in found.values():
        stored.seats.sort(key=lambda seat: seat.number)
    return {stored.game.id: stored for stored in found.values()}


def _add_row(
    database: BaseDatabaseWrapper, stored: StoredGame, row: Sequence[Any], player: Player | None
) -> None:
    seal, body, newest, _, last_absence, orders = row[:_AT_GAME]
    if body:
        stored.head = Head(seal, body, newest)
    if row[_AT_SEAT] is None:
        return
    stored.seats.append(seat := _SEAT.read(database, row, _AT_SEAT))
    if player:
        seat.player = player
    if row[_AT_CLOCK] is not None:
        stored.clocks.append(_CLOCK.read(database, row, _AT_CLOCK))
    if last_absence:
        stored.last_absences[seat.player_id] = moment(last_absence)
    for kind in () if orders is None else orders.split(","):
        if kind:
            stored.standing_for.add(kind)
        else:
            stored.has_queued_orders = True


def read_heads(game_ids: Sequence[UUID]) -> dict[UUID, Head]:
    return {_uuid(row[0]): Head(*row[1:]) for row in _ask_of_games(_HEADS, game_ids)}


def read_own_games(
    player_id: int,
    *,
    awaited: bool | None = None,
    under_way: bool = False,
    by_urgency: bool = False,
    before: int = _LAST_ID,
    most: int = _LAST_ID,
) -> list[OwnGame]:
    """Those that they play or organise, the newest first. `before` is the cursor of one.

    By urgency, those that wait for them come first, by deadline, and those that are over last.
    """
    text = f"{_own(awaited, under_way)} ORDER BY {_BY_URGENCY if by_urgency else 'id DESC'}"
    rows = _ask(_database(), f"{text} LIMIT %s", [*[player_id, min(before, _LAST_ID)] * 2, most])
    return [OwnGame(pk, _uuid(game), name, seat) for pk, game, name, seat, *_ in rows]


def read_last_change(player_id: int) -> datetime | None:
    """Of any game that they play or organise."""
    text = f"SELECT max(changed_at) FROM ({_own()}) o JOIN games_snapshot ON game_id = o.game"
    ((last,),) = _ask(_database(), text, [player_id, _LAST_ID] * 2)
    return moment(last) if last else None


@cache
def _own(awaited: bool | None = None, under_way: bool = False) -> str:
    def tests(waits: str) -> str:
        waiting = {None: "", True: f" AND {waits}", False: f" AND NOT {waits}"}[awaited]
        return f"AND s.id < %s{waiting}{f' AND NOT {_IS_OVER}' if under_way else ''}"

    return _OWN.format(
        is_over=_IS_OVER, as_player=tests("s.awaited"), as_organiser=tests("g.awaits_organiser")
    )


def read_unseen(
    player_id: int, game_ids: Sequence[UUID], upto: int = _LAST_ID
) -> dict[UUID, Unseen]:
    """What others have said, up to that line, since a game's page last showed them the talk."""
    values = [player_id, player_id, min(upto, _LAST_ID)]
    rows = _ask_of_games(_UNSEEN, game_ids, values, then="GROUP BY l.game_id")
    return dict.fromkeys(game_ids, Unseen()) | {_uuid(row[0]): Unseen(*row[1:]) for row in rows}


def read_row(model: type[M], **wanted: Any) -> M | None:
    """The newest of `read_rows`."""
    return next(iter(read_rows(model, 1, **wanted)), None)


def read_rows(model: type[M], newest: int = _LAST_ID, **wanted: Any) -> list[M]:
    """Those whose fields have these values, or one of a short list. The newest is first."""
    database, whole, tests, values = _database(), _columns(model), [], []
    for name, given in wanted.items():
        if not (some := given if isinstance(given, list) else [given]):
            return []
        column = _columns(model, (name,))
        tests.append(f"{column.names[0]} IN {marks(len(some))}")
        values += [column.prepared(database, value) for value in some]
    text = f"SELECT {whole.of('r')} FROM {whole.table} r WHERE {' AND '.join(tests)}"
    rows = _ask(database, f"{text} ORDER BY id DESC LIMIT %s", [*values, newest])
    return [whole.read(database, row) for row in rows]


def read_bodies(game_id: UUID, after: int = 0, upto: int | None = None) -> list[str]:
    return [body for (body,) in _read_stretch("body", game_id, after, upto)]


def read_events(game_id: UUID, after: int = 0, upto: int | None = None) -> list[tuple[str, str]]:
    """The body and the hash of each."""
    return _read_stretch("body, hash", game_id, after, upto)


def _read_stretch(columns: str, game_id: UUID, after: int, upto: int | None) -> list[Any]:
    # A caller's number may be too large for the database.
    ends = [max(0, min(seq, _LAST_SEQ)) for seq in (after, _LAST_SEQ if upto is None else upto)]
    database = _database()
    return _ask(database, f"SELECT {columns} {_STRETCH}", [_id(database, game_id), *ends])


def write(*writes: Write) -> None:
    database = _database()
    for each in writes:
        _run(database, *each)


def insert_events(events: Sequence[Event], along: Sequence[Write] = ()) -> None:
    """Each is given its id, unless the database is SQLite before 3.35.

    What goes `along` is written in any order, and so must be for other tables, one each.
    """
    database = _database()
    for some, insertion in _insertions(database, events):
        text, values = _joined(database, along, insertion)
        along = ()
        if database.features.can_return_rows_from_bulk_insert:
            ids = sorted(_ask(database, f"{text} RETURNING id", values))
            for event, (pk,) in zip(some, ids, strict=True):
                event.pk = pk
        else:
            _run(database, text, values)
    write(*along)


def _joined(database: BaseDatabaseWrapper, along: Sequence[Write], last: Write) -> Write:
    """PostgreSQL takes them all in one round trip. SQLite has none to save, and runs them now."""
    if database.vendor != "postgresql" or not along:
        write(*along)
        return last
    parts = ", ".join(f"w{at} AS ({each.text})" for at, each in enumerate(along))
    values = [value for each in (*along, last) for value in each.values]
    return Write(f"WITH {parts} {last.text}", values)


def insert(rows: Sequence[M]) -> None:
    """Of one model. They are not given their ids."""
    database = _database()
    for _, insertion in _insertions(database, rows):
        _run(database, *insertion)


def insert_copies(row: M, column: str, values: Iterable[int]) -> None:
    """One for each value of that column."""
    database, columns = _database(), _columns(type(row), but=("id", column))
    (varied,), same = _columns(type(row), (column,)).names, columns.values(database, row)
    names = ", ".join([*columns.names, varied])
    with database.cursor() as cursor:
        text = f"INSERT INTO {columns.table} ({names}) VALUES {marks(len(same) + 1)}"
        cursor.executemany(text, [(*same, value) for value in values])


def number_rows(model: type[M], column: str, ids: Sequence[int]) -> None:
    """Sets that column to 0, 1 and so on, in the order of these ids."""
    changed = _columns(model, (column,))
    text = f"UPDATE {changed.table} SET {changed.names[0]} = %s WHERE id = %s"
    with _database().cursor() as cursor:
        cursor.executemany(text, list(enumerate(ids)))


def _insertions(
    database: BaseDatabaseWrapper, rows: Sequence[M]
) -> Iterator[tuple[Sequence[M], Write]]:
    if not rows:
        return
    columns = _columns(type(rows[0]), but=("id",))
    width = len(columns.names)
    for start in range(0, len(rows), _MOST_VALUES // width):
        some = rows[start : start + _MOST_VALUES // width]
        names, tuples = ", ".join(columns.names), ", ".join([marks(width)] * len(some))
        text = f"INSERT INTO {columns.table} ({names}) VALUES {tuples}"
        yield some, Write(text, [value for row in some for value in columns.values(database, row)])


def saving_snapshot(snapshot: Snapshot) -> Write:
    return Write(_SAVE_SNAPSHOT, _SNAPSHOT.values(_database(), snapshot))


def saving_seats(changed: Collection[Seat], mover: Seat | None) -> Write:
    """Their `awaited`, and the mover's `time_left` too."""
    database, seats = _database(), {*changed, *([mover] if mover else [])}
    left = _TIME_LEFT.get_db_prep_save(mover.time_left if mover else None, database)
    text = f"""
        UPDATE games_seat SET awaited = CASE id {"WHEN %s THEN %s " * len(seats)} ELSE awaited END,
        time_left = CASE id WHEN %s THEN %s ELSE time_left END WHERE id IN {marks(len(seats))}
    """
    awaited = [value for seat in seats for value in (seat.pk, seat.awaited)]
    return Write(text, [*awaited, mover.pk if mover else None, left, *awaited[::2]])


def pass_clock_on(clock: Clock) -> bool:
    """Makes this clock out of its game's clock for an earlier decision, if there is one."""
    database = _database()
    values = [*_NEXT_CLOCK.values(database, clock), _id(database, clock.game_id), clock.decision]
    return bool(_run(database, _PASS_CLOCK, values))


def claim_key(key: IdempotencyKey) -> bool:
    """Whether it is new. A simultaneous repeat waits here until the first has committed."""
    database = _database()
    ((_, (text, values)),) = _insertions(database, [key])
    return bool(_run(database, f"{text} ON CONFLICT DO NOTHING", values))


def save_answer(key: IdempotencyKey) -> None:
    _run(_database(), _SAVE_ANSWER, [key.answer, key.player_id, key.key])


def read_due(model: type[M], columns: tuple[str, ...], now: datetime) -> list[tuple[Any, ...]]:
    """These columns of a table's due jobs, the oldest first."""
    database, read = _database(), _columns(model, columns)
    text = f"SELECT {read.of('j')} FROM {read.table} j WHERE due_at <= %s ORDER BY due_at, id"
    rows = _ask(database, text, [database.ops.adapt_datetimefield_value(now)])
    return [tuple(read.taken(database, row)) for row in rows]


def lease(model: type[M], pk: int, now: datetime, until: datetime) -> M | None:
    """The job, unless it is not due any more."""
    database, whole = _database(), _columns(model)
    text = f"""
        UPDATE {whole.table} SET due_at = %s, attempts = attempts + 1, unfinished = unfinished + 1
        WHERE due_at <= %s AND id = %s RETURNING {", ".join(whole.names)}
    """
    rows = _ask(database, text, [*map(database.ops.adapt_datetimefield_value, (until, now)), pk])
    return whole.read(database, rows[0]) if rows else None


@cache
def _columns(model: type[M], only: tuple[str, ...] = (), but: tuple[str, ...] = ()) -> Columns[M]:
    return Columns(model, but, only)


def _database() -> BaseDatabaseWrapper:
    """Django's `connection` would look this up again for each of its attributes."""
    return connections[DEFAULT_DB_ALIAS]


def _id(database: BaseDatabaseWrapper, game_id: UUID) -> Any:
    return Game._meta.pk.get_db_prep_value(game_id, database)


def _uuid(stored: UUID | str) -> UUID:
    return UUID(stored) if isinstance(stored, str) else stored


def _ask_of_games(
    text: str, game_ids: Sequence[UUID], values: Sequence[Any] = (), then: str = ""
) -> Iterator[Any]:
    """The text ends where the list of their ids belongs."""
    database, room = _database(), _MOST_VALUES - len(values)
    for start in range(0, len(game_ids), room):
        ids = [_id(database, each) for each in game_ids[start : start + room]]
        yield from _ask(database, f"{text} {marks(len(ids))} {then}", [*values, *ids])


def _ask(database: BaseDatabaseWrapper, text: str, values: Sequence[Any]) -> list[Any]:
    with database.cursor() as cursor:
        cursor.execute(text, values)
        return list(cursor.fetchall())


def _run(database: BaseDatabaseWrapper, text: str, values: Sequence[Any]) -> int:
    """Returns how many rows it reached."""
    with database.cursor() as cursor:
        cursor.execute(text, values)
        return int(cursor.rowcount)
