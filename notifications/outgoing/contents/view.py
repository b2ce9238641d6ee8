"""A game as one reader sees it at one moment."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from engine.events import Asked, GameEnded
from engine.names import Animal
from games.accounts.models import Player
from games.log import store
from games.log.format import Entry
from games.log.situation import Situation, fold
from games.models import Seat
from games.play.hosted import HostedGame


@dataclass
class View:
    hosted: HostedGame
    seat: Seat
    situation: Situation

    @cached_property
    def entries(self) -> list[Entry]:
        return store.entries(self.hosted.game.id, upto=self.situation.seq)

    def as_it_rested_after(self, seq: int) -> Self:
        rests = (e.seq for e in self.entries[seq:] if isinstance(e.data, Asked | GameEnded))
        return type(self)(self.hosted, self.seat, fold(self.entries[: next(rests)]))

    @property
    def reader(self) -> Player:
        assert self.seat.player
        return self.seat.player

    @property
    def decision(self) -> int | None:
        """The pending decision, if it is the reader's."""
        return self.situation.decision if self.situation.awaits(self.seat.number) else None

    @property
    def animals(self) -> list[Animal]:
        return self.situation.seats[self.seat.number].animals

    @property
    def names(self) -> dict[Animal, str]:
        return {
            animal: self.name_in(number)
            for number, seat in enumerate(self.situation.seats)
            for animal in seat.animals
        }

    def name_in(self, number: int) -> str:
        return "you" if number == self.seat.number else self.hosted.name_in(number)

    def headline(self, news: str) -> str:
        turn = f", turn {self.situation.state.turn}" if self.situation.begun else ""
        return f"{self.hosted.game.name}{turn}: {news}."

    def topic(self, news: str) -> str:
        return f"{news} (turn {self.situation.state.turn})" if self.situation.begun else news
