"""A game as one reader sees it at one moment."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from engine.briefing import Section, orders_ahead
from engine.events import Asked, GameEnded
from engine.names import Animal
from games.accounts.models import Player
from games.log import store
from games.log.format import Entry
from games.log.lifecycle import SeatMoved
from games.log.situation import Situation, fold
from games.models import Notice, Seat
from games.orders.book import OrderBook
from games.play.hosted import HostedGame


@dataclass
class View:
    hosted: HostedGame
    seat: Seat
    situation: Situation

    @classmethod
    def for_reader_of(cls, notice: Notice) -> Self | None:
        """None outside a game, and for somebody who has left its table."""
        hosted = HostedGame(notice.game) if notice.game else None
        seat = hosted.find_seat(notice.player) if hosted else None
        return cls(hosted, seat, hosted.situation) if hosted and seat else None

    @cached_property
    def entries(self) -> list[Entry]:
        return store.entries(self.hosted.game.id, upto=self.situation.seq)

    @cached_property
    def own_moves(self) -> list[SeatMoved]:
        moves = (entry.data for entry in self.entries if type(entry.data) is SeatMoved)
        return [move for move in moves if move.seat == self.seat.number]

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
        asked = self.is_current and self.hosted.awaits(self.seat.number)
        return self.situation.decision if asked else None

    @property
    def is_current(self) -> bool:
        return self.situation.seq == self.hosted.situation.seq

    @property
    def may_order(self) -> bool:
        in_play = self.is_current and self.situation.decision is not None
        return in_play and not self.situation.seats[self.seat.number].bot

    @cached_property
    def book(self) -> OrderBook:
        return OrderBook([self.seat])

    @cached_property
    def ahead(self) -> Section:
        queued, policies = self.book.queued(self.seat), self.book.policies(self.seat)
        return orders_ahead(self.situation.state, self.animals, queued, policies)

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
