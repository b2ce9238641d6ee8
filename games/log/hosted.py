"""A game as the doors see it: the folded log, and the people in its seats."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import Self
from uuid import UUID

from django.db.models import prefetch_related_objects
from django.dispatch import Signal
from django.utils import timezone

from engine.rules.names import Animal
from games.accounts.models import FORMER_PLAYER, Player
from games.errors import NoSuchEvent, NoSuchGame, NotAllowed
from games.models import BotTurn, Clock, Game, Seat
from games.models.statements import StoredGame, read_game, read_games
from games.text import may_hold_address

from . import store

_NO_SEAT = "You organise this game, and that is for its players."

# Sent with `game_id` and `viewer`, for a game that is not public. A receiver may answer True.
spectator_asked = Signal()


def stored_game(game_id: UUID) -> StoredGame:
    stored = read_game(game_id)
    if stored is None:
        raise NoSuchGame
    return stored


class HostedGame:
    """One statement loads it, and it stays as it was then."""

    def __init__(self, game: Game, stored: StoredGame | None = None) -> None:
        stored = stored or stored_game(game.id)
        self.game, now = game, timezone.now()
        self.seats: list[Seat] = stored.seats
        self.situation = store.restored(game.id, stored.head)
        self.away_until = {who: end for who, end in stored.last_absences.items() if end > now}
        for seat in self.seats:
            seat.game = game
        self._take_work(stored)

    def _take_work(self, stored: StoredGame) -> None:
        """Spares `left_to_bot` and `clocks` their own statements."""
        decision = self.situation.decision
        self.left_to_bot = decision is not None and stored.bot_asked_for == decision
        self.clocks = [clock for clock in stored.clocks if clock.decision == decision]

    @classmethod
    def of(cls, player: Player, game_id: UUID) -> Self:
        stored = stored_game(game_id)
        if not any(seat.player_id == player.pk for seat in stored.seats):
            raise NotAllowed(_NO_SEAT) if stored.game.organiser_id == player.pk else NoSuchGame
        return cls(stored.game, stored)

    @classmethod
    def of_member(cls, player: Player, game_id: UUID) -> Self:
        """For what its organiser may do too."""
        stored = stored_game(game_id)
        hosted = cls(stored.game, stored)
        hosted.require_member(player)
        return hosted

    @classmethod
    def seen_by(cls, viewer: Player | None, game_id: UUID) -> Self:
        """For reading only: a public game is also there for spectators, signed in or not."""
        stored = stored_game(game_id)
        hosted = cls(stored.game, stored)
        if not hosted._is_open_to(viewer):
            raise NoSuchGame
        return hosted

    @classmethod
    def many(cls, game_ids: Sequence[UUID]) -> list[Self]:
        """For a list: one statement loads them all, and another any organisers."""
        stored = read_games(game_ids)
        organised = [each.game for each in stored.values() if each.game.organiser_id]
        prefetch_related_objects(organised, "organiser")
        return [cls(stored[each].game, stored[each]) for each in game_ids]

    def _is_open_to(self, viewer: Player | None) -> bool:
        if self.game.public or self.has_member(viewer):
            return True
        return any(
            may for _, may in spectator_asked.send(None, game_id=self.game.id, viewer=viewer)
        )

    @property
    def players(self) -> list[Player]:
        return [seat.player for seat in self.seats if seat.player]

    @property
    def creator(self) -> Player | None:
        number = self.situation.created.creator
        return self.game.organiser if number is None else self.seats[number].player

    @property
    def paused_until(self) -> datetime | None:
        until = self.situation.paused_until
        return until if until and self.situation.live and until > timezone.now() else None

    def stopped_until(self, player_id: int | None) -> datetime | None:
        """While the game is paused or that player is away, their clock stands still."""
        return max(filter(None, (self.paused_until, self.away_until.get(player_id))), default=None)

    def is_organiser(self, player: Player | None) -> bool:
        return player is not None and self.game.organiser_id == player.pk

    def may_run(self, player: Player | None) -> bool:
        """Whether they have an organiser's powers here. Each of those asks this, and only this."""
        return self.is_organiser(player)

    def only_runs(self, player: Player | None) -> bool:
        """One who also plays asks for a pause, or to abandon, as any other player does."""
        return self.may_run(player) and self.find_seat(player) is None

    def may_fill_seats(self, player: Player | None) -> bool:
        seat = self.find_seat(player)
        return self.may_run(player) or bool(seat and seat.number == self.situation.created.creator)

    def has_member(self, player: Player | None) -> bool:
        return self.find_seat(player) is not None or self.may_run(player)

    def require_member(self, player: Player) -> None:
        if not self.has_member(player):
            raise NoSuchGame

    def require_creator(self, player: Player, what: str) -> None:
        self.require_member(player)
        if not self.may_fill_seats(player):
            raise NotAllowed(f"Only the game's creator can {what}.")

    def require_organiser(self, player: Player, what: str) -> None:
        self.require_member(player)
        if not self.may_run(player):
            raise NotAllowed(f"Only a game's organiser can {what}.")

    @property
    def silent_seat(self) -> int | None:
        """The seat that is asked, once its player has been found silent for too long."""
        asked = self.situation.asked_seat
        is_found = self.game.silent_for == self.situation.decision
        return asked if asked is not None and is_found and self.situation.awaits(asked) else None

    @property
    def bounced_seats(self) -> list[int]:
        """Those whose invitation still stands, and could not be delivered."""
        situation = self.situation
        bounced = (seat.number for seat in self.seats if seat.bounced and situation.live)
        return [number for number in bounced if not situation.seats[number].joined]

    @property
    def awaits_organiser(self) -> bool:
        situation, game = self.situation, self.game
        if game.organiser_id is None or game.moved_at or not situation.live:
            return False
        return (
            bool(situation.has_declined_seat or self.bounced_seats) or self.silent_seat is not None
        )

    @cached_property
    def left_to_bot(self) -> bool:
        """Whether the bot is to answer the pending decision, for its own seat or a person's."""
        decision = self.situation.decision
        return bool(decision and BotTurn.objects.filter(game=self.game, decision=decision).exists())

    @cached_property
    def clocks(self) -> list[Clock]:
        return list(Clock.objects.filter(game=self.game, decision=self.situation.decision))

    @property
    def deadline(self) -> datetime | None:
        """The deadline of the pending decision, if its player is timed."""
        asked = self.situation.asked_seat
        return None if asked is None else self.deadline_of(asked)

    def deadline_of(self, number: int) -> datetime | None:
        """What every door shows for this seat's move or invitation."""
        player = self.seats[number].player_id
        clock = next((each for each in self.clocks if each.player_id == player), None)
        return clock.shown_deadline(self.stopped_until(player)) if clock else None

    def awaits(self, number: int) -> bool:
        return self.situation.awaits(number) and not (self.game.moved_at or self.left_to_bot)

    def find_seat(self, player: Player | None) -> Seat | None:
        return next((seat for seat in self.seats if player and seat.player_id == player.pk), None)

    def seat_of(self, player: Player) -> Seat:
        seat = self.find_seat(player)
        if seat is None:
            raise NotAllowed(_NO_SEAT) if self.may_run(player) else NoSuchGame
        return seat

    def seq_or_newest(self, seq: int | None) -> int:
        newest = self.situation.seq
        if seq is not None and seq > newest:
            raise NoSuchEvent(newest)
        return newest if seq is None else seq

    def title_for(self, viewer: Player | None) -> str:
        name, unnamed = self.game.name, "A public game" if self.game.public else "An open table"
        return name if self.has_member(viewer) or not may_hold_address(name) else unnamed

    def address_for(self, number: int, viewer: Player | None) -> str:
        """Empty unless the viewer typed it. It is as typed, and so tells them nothing new."""
        seat = self.seats[number]
        return seat.typed_address if viewer and seat.typed_by_id == viewer.pk else ""

    def name_for(self, number: int, viewer: Player | None) -> str:
        """A spectator gets no address, nor the part of one that stands in for a missing name."""
        player, typed = self.seats[number].player, self.address_for(number, viewer)
        if player is None:
            return self.name_in(number)
        if self.find_seat(viewer):
            return typed if typed and player.is_numbered else player.shown_name
        return player.public_name or typed or f"Player {number + 1}"

    def wants_name_of(self, player: Player | None) -> bool:
        """Whether they have a seat here and no name, and somebody is there to call them by one."""
        if player is None or player.name or not (self.situation.live and self.find_seat(player)):
            return False
        return len(self.players) > 1 or bool(self.game.organiser_id or self.game.access)

    def names_for(self, viewer: Player | None) -> dict[Animal, str]:
        seats = enumerate(self.situation.seats)
        return {animal: self.name_for(at, viewer) for at, seat in seats for animal in seat.animals}

    def name_in(self, number: int) -> str:
        """The name of whoever is in that seat, as the game's own players see it."""
        player = self.seats[number].player
        if player:
            return player.shown_name
        seat = self.situation.seats[number]
        if seat.open or (seat.on_offer and not seat.leave):
            return "Open seat"
        if seat.leave or not seat.bot:
            return FORMER_PLAYER
        return f"{seat.level.title()} bot" if seat.level else "Bot"
