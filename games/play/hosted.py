"""A game as the doors see it: the folded log, and the people in its seats."""

from datetime import datetime
from functools import cached_property
from typing import Self
from uuid import UUID

from django.db.models import QuerySet

from engine.names import Animal
from games import prepared
from games.accounts.models import FORMER_PLAYER, Player
from games.errors import NoSuchEvent, NoSuchGame
from games.log import store
from games.models import BotTurn, Clock, Game, Seat
from games.text import may_hold_address


class HostedGame:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.situation = store.load(game.id)
        self.seats = _seats_with_players(game.id)
        for seat in self.seats:
            seat.game = game

    @classmethod
    def of(cls, player: Player, game_id: UUID) -> Self:
        game = Game.objects.filter(id=game_id, seats__player=player).first()
        if game is None:
            raise NoSuchGame
        return cls(game)

    @classmethod
    def seen_by(cls, viewer: Player | None, game_id: UUID) -> Self:
        """For reading only: a public game is also there for spectators, signed in or not."""
        if game := Game.objects.filter(id=game_id, public=True).first():
            return cls(game)
        if viewer is None:
            raise NoSuchGame
        return cls.of(viewer, game_id)

    @property
    def players(self) -> list[Player]:
        return [seat.player for seat in self.seats if seat.player]

    @cached_property
    def left_to_bot(self) -> bool:
        """Whether the bot is to answer the pending decision, for its own seat or a person's."""
        decision = self.situation.decision
        if decision is None:
            return False
        return bool(_bot_turns(self.game.id, decision))

    @cached_property
    def deadline(self) -> datetime | None:
        """Of the pending decision, if its player is timed."""
        decision = self.situation.decision
        deadlines = _deadlines(self.game.id, decision) if decision else []
        return deadlines[0][0] if deadlines else None

    def awaits(self, number: int) -> bool:
        return self.situation.awaits(number) and not self.left_to_bot

    def find_seat(self, player: Player | None) -> Seat | None:
        return next((seat for seat in self.seats if player and seat.player_id == player.pk), None)

    def seat_of(self, player: Player) -> Seat:
        seat = self.find_seat(player)
        if seat is None:
            raise NoSuchGame
        return seat

    def seq_or_newest(self, seq: int | None) -> int:
        newest = self.situation.seq
        if seq is not None and seq > newest:
            raise NoSuchEvent(newest)
        return newest if seq is None else seq

    def title_for(self, viewer: Player | None) -> str:
        name = self.game.name
        return name if self.find_seat(viewer) or not may_hold_address(name) else "A public game"

    def name_for(self, number: int, viewer: Player | None) -> str:
        """A spectator gets no address, nor the part of one that stands in for a missing name."""
        player = self.seats[number].player
        if player is None or self.find_seat(viewer):
            return self.name_in(number)
        is_safe = player.name and not may_hold_address(player.name)
        return player.name if is_safe else f"Player {number + 1}"

    def names_for(self, viewer: Player | None) -> dict[Animal, str]:
        seats = enumerate(self.situation.seats)
        return {animal: self.name_for(at, viewer) for at, seat in seats for animal in seat.animals}

    def name_in(self, number: int) -> str:
        """For the game's own players."""
        player = self.seats[number].player
        if player:
            return player.shown_name
        seat = self.situation.seats[number]
        if seat.open:
            return "Open seat"
        return "Bot" if seat.bot and not seat.leave else FORMER_PLAYER


@prepared.reading
def _seats_with_players(game_id: UUID) -> QuerySet[Seat]:
    return Seat.objects.filter(game=game_id).select_related("player")


@prepared.reading
def _bot_turns(game_id: UUID, decision: int) -> QuerySet[BotTurn]:
    return BotTurn.objects.filter(game=game_id, decision=decision)


@prepared.reading
def _deadlines(game_id: UUID, decision: int) -> QuerySet[Clock, tuple[datetime]]:
    return Clock.objects.filter(game=game_id, decision=decision).values_list("expires_at")
