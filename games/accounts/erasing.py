"""Forgetting a person. The log names nobody, so it stays as it is and still verifies."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import cast
from uuid import UUID

from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.dispatch import Signal

from games.errors import InvalidRequest
from games.log.lifecycle import Abandoned
from games.log.seats import Leave, Status
from games.models import ChatLine, Game, IdempotencyKey, Memo, Notice, Order, Seat
from games.models.game import MAX_NAME_LENGTH
from games.models.talk import MAX_TEXT_LENGTH
from games.play.hosted import HostedGame
from games.play.leaving import resign
from games.play.seating import decline
from games.play.sitting import sit

from . import other_addresses
from .addresses import clean_address
from .models import AddressRequest, Player
from .traces import Traces

# Sent with `player`. Each receiver returns the ids of games in which it knows they once sat.
past_games_wanted = Signal()
# Sent with `erasure`, inside the transaction and before the player's row goes.
account_erased = Signal()


@dataclass(frozen=True)
class Erasure:
    player: Player
    traces: Traces
    # A name is not unique, so it is looked for only at these tables.
    games: Collection[UUID]


def erase_own_account(player: Player, typed_address: str) -> None:
    """At the player's request, which they confirm by typing their address."""
    if clean_address(typed_address) != player.email:
        raise InvalidRequest(f"Nothing was erased. Your address is {player.email}.")
    erase_account(player)


@transaction.atomic
def erase_account(player: Player) -> None:
    games = set(ChatLine.objects.filter(speaker=player).values_list("game", flat=True))
    for _, known in past_games_wanted.send(None, player=player):
        games.update(cast("set[UUID]", known))
    games.update(_leave_every_game(player))
    # Games are locked before the player, as in a move. A seat offered meanwhile is left too.
    locked = Player.objects.select_for_update().filter(pk=player.pk).first()
    if locked is None:
        return
    games.update(_leave_every_game(locked))
    addresses = (locked.email, *other_addresses.confirmed(locked))
    erasure = Erasure(locked, Traces(addresses, (locked.shown_name,)), games)
    account_erased.send(None, erasure=erasure)
    _scrub_tables(erasure)
    _scrub_answers(erasure)
    _forget_visits(locked)
    AddressRequest.objects.filter(address__in=addresses).delete()
    Notice.objects.filter(address__in=addresses).delete()
    locked.delete()


def _leave_every_game(player: Player) -> list[UUID]:
    games = list(player.seats.order_by("game_id").values_list("game", flat=True))
    for game in Game.objects.select_for_update(no_key=True).filter(id__in=games).order_by("id"):
        _leave(HostedGame(game), player)
    Order.objects.filter(seat__player=player).delete()
    player.seats.update(player=None)
    return games


def _leave(hosted: HostedGame, player: Player) -> None:
    situation, seat = hosted.situation, hosted.find_seat(player)
    if seat is None or not situation.live:
        return
    if situation.status is Status.PLAYING:
        if situation.seats[seat.number].leave is not Leave.RESIGNED:
            resign(player, hosted.game.id)
    elif seat.number == situation.created.creator:
        # Nobody else could fill an open seat.
        with sit(hosted.game.id) as sitting:
            sitting.record(Abandoned(sitting.game.seed))
    else:
        decline(player, hosted.game.id)


def _scrub_tables(erasure: Erasure) -> None:
    _scrub(erasure, Game.objects.all(), "id", "name", MAX_NAME_LENGTH)
    _scrub(erasure, ChatLine.objects.all(), "game", "text", MAX_TEXT_LENGTH)
    _scrub(erasure, Memo.objects.all(), "game", "text", MAX_TEXT_LENGTH)


def _scrub(erasure: Erasure, rows: QuerySet[Model], game: str, column: str, limit: int) -> None:
    traces, elsewhere = erasure.traces, Traces(erasure.traces.addresses)
    found = rows.filter(Q((f"{game}__in", erasure.games)) | traces.in_column(column))
    for pk, game_id, text in list(found.values_list("pk", game, column)):
        clean = (traces if game_id in erasure.games else elsewhere).scrub(text)
        if clean != text:
            rows.filter(pk=pk).update(**{column: clean[:limit]})


def _scrub_answers(erasure: Erasure) -> None:
    """The keys stay, since a request repeated without its key would be carried out again."""
    others = Seat.objects.filter(game__in=erasure.games).values("player")
    keys = IdempotencyKey.objects.filter(Q(player__in=others) | erasure.traces.in_column("answer"))
    for key in keys.exclude(answer=""):
        answer = json.loads(key.answer)
        clean = erasure.traces.scrub_json(answer, lambda at: at in ("name", "text"))
        if clean != answer:
            keys.filter(pk=key.pk).update(answer=json.dumps(clean, ensure_ascii=False))


def _forget_visits(player: Player) -> None:
    about = {"content_type__app_label": "accounts", "content_type__model": "player"}
    LogEntry.objects.filter(object_id=str(player.pk), **about).delete()
    own = [
        session.pk
        for session in Session.objects.iterator()
        if session.get_decoded().get(SESSION_KEY) == str(player.pk)
    ]
    Session.objects.filter(pk__in=own).delete()
