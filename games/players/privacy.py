"""Exporting and erasing an account. The log names nobody, so it stays as it is and verifies."""

import json
import logging
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any, TypeVar, cast
from urllib.parse import quote
from uuid import UUID

import msgspec
from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.html import escape

from games.accounts.addresses import clean_address
from games.accounts.models import FORMER_PLAYER, AddressRequest, PendingErasure, Player, SignInLink
from games.accounts.preferences import settings_of
from games.errors import InvalidRequest, Refused
from games.log import store
from games.log.hosted import HostedGame
from games.log.lifecycle import Abandoned, Leave, Status
from games.log.situation import Situation
from games.models import (
    Absence,
    ChatLine,
    Game,
    Hook,
    IdempotencyKey,
    Memo,
    Notice,
    Order,
    OrderOutcome,
    Result,
    Seat,
    SentForm,
)
from games.models.game import MAX_NAME_LENGTH, MAX_TEXT_LENGTH
from games.play.joining import decline
from games.play.organising import call_off
from games.play.seats import resign
from games.rates import ACCOUNT_EXPORTS, as_caller, count
from games.write.orders import OrderBook
from games.write.results import forget_results
from games.write.transaction import change_game

from . import other_addresses

logger = logging.getLogger(__name__)

FORMAT = 1
M = TypeVar("M", bound=Model)

# Sent with `player` and `secrets`. Each receiver returns more keys for the document.
account_exported = Signal()
NO_ADDRESS = "erased@address.invalid"
# On SQLite every move waits for the step in hand.
_STEP = 50
# For a row that was made before the first search began, and committed after it.
_OVERLAP = timedelta(minutes=1)
_EVER = datetime.fromtimestamp(0, UTC)
_UNTYPED = {"typed_address": "", "typed_by": None}

# Sent with `player`. Each receiver returns the ids of games in which it knows they once sat.
past_games_wanted = Signal()
# Sent twice with `erasure`, outside any transaction and before the player's row goes.
account_erased = Signal()
# Sent with `player`, inside the transaction.
account_closed = Signal()


def export_account(player: Player, *, secrets: bool = True) -> bytes:
    """Without `secrets`, it leaves out what an opponent must not read: orders, memos, mail text."""
    lines = ChatLine.objects.filter(speaker=player).order_by("pk")
    document = {
        "format": FORMAT,
        "exported_at": timezone.now(),
        "settings": _settings(player),
        "addresses": {
            "main": player.email,
            "other": other_addresses.confirmed(player),
            "unconfirmed": other_addresses.unconfirmed(player),
        },
        "api_tokens": list(player.api_tokens.order_by("pk").values("label", "created_at")),
        "hooks": [_hook(hook, secrets) for hook in player.hooks.all()],
        "absences": list(Absence.objects.filter(player=player).values("begun_at", "until")),
        "seats": _seats(player, secrets),
        "former_seats": _former_seats(player),
        "organised": list(player.organised.order_by("created_at").values("id", "name", "status")),
        "addresses_typed": list(
            Seat.objects.filter(typed_by=player)
            .order_by("pk")
            .values("game", "number", "typed_address")
        ),
        "chat": list(lines.values("game", "created_at", "text")),
    }
    if secrets:
        memos = Memo.objects.filter(player=player).order_by("pk")
        document["memos"] = list(memos.values("game", "text"))
    for _, more in account_exported.send(None, player=player, secrets=secrets):
        document |= cast("dict[str, object]", more)
    return msgspec.json.format(msgspec.json.encode(document), indent=2)


def export_own_account(player: Player) -> bytes:
    count(ACCOUNT_EXPORTS, as_caller(player))
    return export_account(player)


def _settings(player: Player) -> dict[str, Any]:
    times = {"created_at": player.created_at, "last_sign_in": player.last_login}
    return settings_of(player) | {"operator": player.is_operator} | times


def _hook(hook: Hook, secrets: bool) -> dict[str, Any]:
    """A chat service's URL is all that it takes to post there."""
    facts = {"format": hook.format, "active": hook.active, "created_at": hook.created_at}
    return facts | ({"url": hook.url} if secrets else {})


def _seats(player: Player, secrets: bool) -> list[dict[str, Any]]:
    seats = list(player.seats.select_related("game", "result").order_by("pk"))
    told = list(map(_seat, seats, store.load_all([seat.game_id for seat in seats])))
    if not secrets:
        return told
    book, outcomes = OrderBook(seats), defaultdict(list)
    settled = OrderOutcome.objects.filter(seat__player=player).order_by("pk")
    for outcome in settled.values("seat", "order", "kind", "why"):
        outcomes[outcome["seat"]].append({key: it for key, it in outcome.items() if key != "seat"})
    return [
        facts
        | {
            "queued_orders": [f"{order.animal}: {order.text}" for order in book.queued(seat)],
            "standing_orders": book.policies(seat),
            "order_outcomes": outcomes[seat.pk],
        }
        for seat, facts in zip(seats, told, strict=True)
    ]


def _seat(seat: Seat, situation: Situation) -> dict[str, Any]:
    return {
        "game": seat.game_id,
        "game_name": seat.game.name,
        "status": seat.game.status,
        "number": seat.number,
        "animals": situation.seats[seat.number].animals,
        "result": _result(seat.result) if hasattr(seat, "result") else None,
    }


def _result(result: Result) -> dict[str, Any]:
    """In a seat that changed hands, the rating is that of the player who began in it."""
    rating = None if result.substitute else result.rating
    return {"place": result.place, "score": result.score, "rating": rating}


def _former_seats(player: Player) -> list[dict[str, Any]]:
    ratings = dict(Result.objects.filter(starter=player).values_list("seat", "rating"))
    return [
        {
            "game": each.seat.game_id,
            "number": each.seat.number,
            "resigned": each.resigned,
            "rating": ratings.get(each.seat_id),
        }
        for each in player.departures.select_related("seat").order_by("pk")
    ]


@dataclass(frozen=True)
class Traces:
    addresses: tuple[str, ...]

    def in_column(self, column: str) -> Q:
        """Rows that may hold an address."""
        spellings = _spellings(self.addresses)
        return Q(*((f"{column}__icontains", each) for each in spellings), _connector=Q.OR)

    def has_address(self, text: str) -> bool:
        return self._may_be_in(text) and bool(self._address.search(text))

    def scrub(self, text: str) -> str:
        return self._address.sub(NO_ADDRESS, text) if self._may_be_in(text) else text

    def _may_be_in(self, text: str) -> bool:
        """Many times as quick as the pattern."""
        return any(map(text.casefold().__contains__, self._folded))

    @cached_property
    def _folded(self) -> set[str]:
        return {each.casefold() for each in _spellings(self.addresses)}

    @cached_property
    def _address(self) -> re.Pattern[str]:
        either = "|".join(map(re.escape, _spellings(self.addresses)))
        start = r"(?:(?<![\w+-])(?<!\w\.)|(?<=%[0-9a-f]{2}))"
        return re.compile(rf"{start}(?:{either})(?![\w-]|\.\w)", re.IGNORECASE)


def _spellings(addresses: Iterable[str]) -> list[str]:
    """As typed, in a page, and in a link."""
    return sorted({s for each in addresses for s in (each, escape(each), quote(each, safe=""))})


@dataclass(frozen=True)
class Erasure:
    player: Player
    traces: Traces
    # A name is not unique, so it is looked for only in these games.
    names: Collection[str]
    games: Collection[UUID]
    talk: Collection[str]
    only_their_talk: Collection[str]
    since: datetime = _EVER
    """Older mail has been searched already."""


def in_steps(rows: QuerySet[M], size: int = _STEP) -> Iterator[QuerySet[M]]:
    """The search is over before the first step, so no write has to make it again."""
    found = list(rows.values_list("pk", flat=True))
    for start in range(0, len(found), size):
        yield rows.model._default_manager.filter(pk__in=found[start : start + size])


def delete_in_steps(rows: QuerySet[M]) -> None:
    for step in in_steps(rows):
        step.delete()


def close_own_account(player: Player, typed_address: str) -> None:
    """At the player's request, which they confirm by typing their address."""
    if clean_address(typed_address) != player.email:
        raise InvalidRequest(f"Nothing was erased. Your address is {player.email}.")
    close_account(player)


@transaction.atomic
def close_account(stale: Player) -> None:
    """Ends every way in, and takes their name off the tables. A worker then erases the account."""
    if not (pending := _pending_erasure(stale)):
        return
    player = pending.player
    # A move that is calling a hook holds its lock, and must commit that call first.
    list(player.hooks.select_for_update().order_by("pk"))
    for rows in (player.api_tokens, player.hooks, SignInLink.objects.filter(player=player)):
        rows.all().delete()
    # A new password ends their sessions.
    player.set_unusable_password()
    player.name, player.is_operator, player.has_hooks = FORMER_PLAYER, False, False
    player.save(update_fields=["password", "name", "is_operator", "has_hooks"])
    account_closed.send(None, player=player)


def erase_account(player: Player) -> None:
    """Each step can be repeated, and the account goes last, so a crash leaves work to finish."""
    begun = timezone.now()
    # While their seats and talk still show what to look for.
    if not (first := _note_erasure(player)):
        return
    _remove_traces(first)
    if not (second := _note_erasure(player)):
        return
    current = second.player
    _leave_every_game(current)
    delete_in_steps(ChatLine.objects.filter(speaker=current))
    # Nothing new names them now, but play went on during the first search.
    _remove_traces(replace(second, since=begun - _OVERLAP))
    _end_sessions(current)
    while not _delete_if_unseated(current) and _note_erasure(current):
        _leave_every_game(current)


def finish_erasures() -> None:
    """Those of closed accounts, and any that were cut off. Repeating one that runs is harmless."""
    for pending in list(PendingErasure.objects.select_related("player")):
        try:
            erase_account(pending.player)
        except Exception:
            logger.exception("Erasing player %s failed, and will be tried again.", pending.pk)


@transaction.atomic
def _note_erasure(stale: Player) -> Erasure | None:
    """What to look for, which is stored before anything is deleted. None if they are gone."""
    if not (pending := _pending_erasure(stale)):
        return None
    player = pending.player
    lines = ChatLine.objects.filter(speaker=player)
    games = {
        *map(UUID, pending.games),
        *lines.values_list("game", flat=True),
        *player.seats.values_list("game", flat=True),
        *player.departures.values_list("seat__game", flat=True),
        *player.organised.values_list("id", flat=True),
    }
    for _, known in past_games_wanted.send(None, player=player):
        games.update(cast("set[UUID]", known))
    talk = {*pending.talk, *lines.values_list("text", flat=True)}
    pending.games, pending.talk = sorted(map(str, games)), sorted(talk)
    pending.save()
    others = ChatLine.objects.filter(game__in=games).exclude(speaker=player)
    traces = Traces((player.email, *other_addresses.confirmed(player)))
    # A search that was cut off has left their talk in some letters without its addresses.
    talk |= {traces.scrub(text) for text in talk}
    # Until they chose a name, they went by the start of their address.
    names = {pending.name, player.shown_name, player.email.partition("@")[0]} - {"", FORMER_PLAYER}
    only_theirs = talk - set(others.values_list("text", flat=True))
    return Erasure(player, traces, names, games, talk, only_theirs)


def _pending_erasure(stale: Player) -> PendingErasure | None:
    """With its player locked. None if they are gone."""
    if not (player := Player.objects.select_for_update(no_key=True).filter(pk=stale.pk).first()):
        return None
    pending, _ = PendingErasure.objects.get_or_create({"name": player.shown_name}, player=player)
    pending.player = player
    return pending


def _remove_traces(erasure: Erasure) -> None:
    account_erased.send(None, erasure=erasure)
    traces = erasure.traces
    scrub(traces, Game.objects.all(), "name", MAX_NAME_LENGTH)
    scrub(traces, ChatLine.objects.exclude(speaker=erasure.player), "text", MAX_TEXT_LENGTH)
    scrub(traces, Memo.objects.all(), "text", MAX_TEXT_LENGTH)
    _scrub_answers(erasure)
    delete_in_steps(AddressRequest.objects.filter(address__in=traces.addresses))
    delete_in_steps(Notice.objects.filter(address__in=traces.addresses))
    delete_in_steps(IdempotencyKey.objects.filter(player=erasure.player))


@transaction.atomic
def _delete_if_unseated(player: Player) -> bool:
    """A seat may have been offered meanwhile."""
    locked = Player.objects.select_for_update().filter(pk=player.pk).first()
    if locked and (locked.seats.exists() or locked.departures.exists()):
        return False
    if locked:
        locked.delete()
    return True


def _leave_every_game(player: Player) -> None:
    for game_id in list(
        player.organised.filter(status=Status.INVITING).values_list("id", flat=True)
    ):
        with suppress(Refused), change_game(game_id) as change:
            # Play may have begun meanwhile, and needs no organiser.
            if not change.situation.begun:
                call_off(player, game_id)
    live = player.seats.filter(game__status__in=(Status.INVITING, Status.PLAYING))
    for game_id in list(live.values_list("game", flat=True)):
        with transaction.atomic():
            _leave(HostedGame(Game.objects.select_for_update(no_key=True).get(id=game_id)), player)
            _vacate(player.seats.filter(game=game_id))
    for step in in_steps(player.seats.exclude(pk__in=live)):
        with transaction.atomic():
            _vacate(step)
    Seat.objects.filter(typed_by=player).update(**_UNTYPED)
    noted = PendingErasure.objects.filter(player=player).values_list("games", flat=True).first()
    forget_results(player, [*map(UUID, noted or ())])


def _vacate(seats: QuerySet[Seat]) -> None:
    for model in (Order, OrderOutcome):
        model.objects.filter(seat__in=seats).delete()
    seats.update(player=None, **_UNTYPED)


def _leave(hosted: HostedGame, player: Player) -> None:
    situation, seat = hosted.situation, hosted.find_seat(player)
    if seat is None or not situation.live or hosted.game.moved_at:
        return
    if situation.status is Status.PLAYING:
        if situation.seats[seat.number].leave is not Leave.RESIGNED:
            resign(player, hosted.game.id)
    elif seat.number == situation.created.creator:
        # Nobody else could fill an open seat.
        with change_game(hosted.game.id) as change:
            change.record(Abandoned(change.game.seed))
    else:
        decline(player, hosted.game.id)


def scrub(traces: Traces, rows: QuerySet[Model], column: str, limit: int) -> None:
    for pk, text in list(rows.filter(traces.in_column(column)).values_list("pk", column)):
        if (clean := traces.scrub(text)) != text:
            rows.filter(pk=pk, **{column: text}).update(**{column: clean[:limit]})


def _scrub_answers(erasure: Erasure) -> None:
    """The keys stay, since a request repeated without its key would be carried out again."""
    others = Seat.objects.filter(game__in=erasure.games).values("player")
    keys = IdempotencyKey.objects.filter(Q(player__in=others) | erasure.traces.in_column("answer"))
    for step in in_steps(keys.exclude(answer="")):
        for key in step:
            answer = json.loads(key.answer)
            if (clean := _without(erasure, answer)) != answer:
                step.filter(pk=key.pk).update(answer=json.dumps(clean, ensure_ascii=False))


def _without(erasure: Erasure, value: Any, key: str = "") -> Any:
    match value:
        case {"name": str(name)} if key == "seats" and name in erasure.names:
            return _without(erasure, value | {"name": FORMER_PLAYER})
        case dict():
            return {at: _without(erasure, each, at) for at, each in value.items()}
        case list():
            return [_without(erasure, each, key) for each in value]
        case str():
            return erasure.traces.scrub(value)
    return value


def _end_sessions(player: Player) -> None:
    about = {"content_type__app_label": "accounts", "content_type__model": "player"}
    LogEntry.objects.filter(object_id=str(player.pk), **about).delete()
    own = [
        session.pk
        for session in Session.objects.iterator()
        if session.get_decoded().get(SESSION_KEY) == str(player.pk)
    ]
    Session.objects.filter(pk__in=own).delete()
    # A message in a cookie may name an address, and these are needed for seconds only.
    SentForm.objects.exclude(cookies="").update(cookies="")
