"""A game as one viewer's page shows it. What is private is loaded only for the viewer's seat."""

from datetime import datetime
from functools import cached_property
from itertools import chain
from typing import NamedTuple
from uuid import UUID
from zlib import crc32
from zoneinfo import ZoneInfo

from django.http import QueryDict
from django.utils import timezone
from django.utils.safestring import SafeString
from msgspec.structs import replace

from engine.briefing import Section, brief, decision_title, overview, standings
from engine.briefing.lessons import Lesson
from engine.briefing.narration import ABILITY_TEXT
from engine.briefing.result import who_wins
from engine.projection import projected_scores
from engine.rules.matching import held
from engine.rules.names import Animal
from engine.rules.state import State
from games.accounts.models import Player
from games.history.sentences import latest_steps
from games.leagues.finding import league_of_game
from games.log.hosted import HostedGame
from games.log.lifecycle import SeatState
from games.log.timeline import Timeline
from games.log.timelines import timeline_of
from games.models import ChatLine, OrderOutcome
from games.picture.store import since_last_move
from games.play.agreements import WayBack, in_words, ways_back, wishes_to_abandon
from games.play.coaching import lesson_for
from games.play.deadlines import delay_of
from games.play.links import link_of
from games.play.listing import waiting_for
from games.play.moves import may_undo
from games.play.orders import OwnOrders
from games.play.silence import silences_in
from games.play.talk import latest_lines, memo_of, newest_line, unseen_talk
from games.text import about_as_long, length_in_words, moment_in_words, time_left
from games.web.forms import DEADLINES

from .builder import Builder
from .news import Proposal, TableNews, news_of
from .plan import NEXT, WHOLE, Plan, PlanStep
from .planning import StepBuilder, builder_for
from .table import BoardDisplay, icon

_LATELY_STEPS = 10
_CHAT_LINES = 50
_WAYS_BACK = 100


class ShownAnimal(NamedTuple):
    name: Animal
    badge: SafeString
    score: int
    projected: int
    elements: list[SafeString]
    gene_pool: int
    pawns: int
    initiative: int


class ShownSeat(NamedTuple):
    name: str
    state: SeatState
    animals: list[ShownAnimal]
    mine: bool
    asked: bool
    address: str
    bounced: bool


class ShownSilence(NamedTuple):
    seat: ShownSeat
    length: str
    needed: str
    is_enough: bool


class ShownTalk(NamedTuple):
    speaker: str
    is_organisers: bool
    when: str
    text: str


class GamePage:
    def __init__(
        self, hosted: HostedGame, viewer: Player | None, query: QueryDict | None = None
    ) -> None:
        self._hosted, self._viewer, self._query = hosted, viewer, query or QueryDict()
        self.id, self.public, self.hints = hosted.game.id, hosted.game.public, hosted.game.hints
        self.title = hosted.title_for(viewer)
        self.situation, self.has_moved = hosted.situation, bool(hosted.game.moved_at)
        self.seat = hosted.find_seat(viewer)
        self.own = self.situation.seats[self.seat.number] if self.seat else None

    @cached_property
    def league(self) -> UUID | None:
        """No seat of a league's game is its creator's, which spares the others a statement."""
        return league_of_game(self.id) if self.situation.created.creator is None else None

    @property
    def head(self) -> str:
        """It changes when there is something new for this viewer."""
        facts: list[object] = [
            self._hosted.left_to_bot,
            self.deadline,
            self.time_left,
            self.waiting_elsewhere,
        ]
        facts.append(
            (self._hosted.bounced_seats, self._hosted.silent_seat) if self.is_creator else 0
        )
        news = crc32(repr(self.news).encode())
        return f"{self.situation.seq}.{self.newest_line}.{crc32(repr(facts).encode(), news)}"

    @cached_property
    def _waiting(self) -> list[tuple[UUID, str]]:
        waiting = waiting_for(self._viewer) if self._viewer else {}
        return [one for one in waiting.items() if one[0] != self.id]

    @property
    def waiting_elsewhere(self) -> int:
        """How many of the viewer's other games wait for them."""
        return len(self._waiting)

    @property
    def next_game(self) -> tuple[UUID, str] | None:
        """Its id and name."""
        return next(iter(self._waiting), None)

    @cached_property
    def is_awaited(self) -> bool:
        return bool(self.seat and self._hosted.awaits(self.seat.number))

    @cached_property
    def is_asked(self) -> bool:
        return bool(self.situation.asked and self.is_awaited)

    @property
    def is_creator(self) -> bool:
        return self._hosted.may_fill_seats(self._viewer)

    @property
    def is_organiser(self) -> bool:
        return self._hosted.may_run(self._viewer)

    @property
    def needs_name(self) -> bool:
        return bool(self.own and self.own.joined and self._hosted.wants_name_of(self._viewer))

    @property
    def deadlines(self) -> list[tuple[int, str]]:
        return DEADLINES

    @cached_property
    def silences(self) -> list[ShownSilence]:
        """For the organiser, of those whom the game has waited for."""
        return [
            ShownSilence(
                self.seats[one.seat],
                about_as_long(one.seconds),
                length_in_words(one.needed_seconds),
                one.is_enough,
            )
            for one in (silences_in(self._hosted) if self.is_organiser else ())
            if one.seconds
        ]

    @property
    def replaceable(self) -> list[ShownSeat]:
        return [each.seat for each in self.silences if each.is_enough]

    @property
    def is_member(self) -> bool:
        return self._hosted.has_member(self._viewer)

    @property
    def has_other_players(self) -> bool:
        return any(player != self._viewer for player in self._hosted.players)

    @property
    def may_switch_hints(self) -> bool:
        return self.situation.live and (self.hints or not self.has_other_players)

    @property
    def link(self) -> str | None:
        return link_of(self._hosted.game) if self.is_creator else None

    @cached_property
    def seats(self) -> list[ShownSeat]:
        # While a move is built or planned, the points are those that it would leave.
        builder = self.builder if self._query.get("step") or self._planned_step else None
        state = builder.sketch.state if builder else self.situation.state
        projected = projected_scores(state) if state.animals else {}
        return [
            ShownSeat(
                self._hosted.name_for(number, self._viewer),
                seat,
                [_shown(state, one, projected[one]) for one in seat.animals if one in projected],
                mine=seat is self.own,
                asked=number == self.situation.asked_seat,
                address=self._hosted.address_for(number, self._viewer),
                bounced=self.is_creator and number in self._hosted.bounced_seats,
            )
            for number, seat in enumerate(self.situation.seats)
        ]

    @property
    def free_animals(self) -> dict[Animal, str]:
        others = [seat for seat in self.situation.seats if seat is not self.own]
        taken = {animal for seat in others for animal in seat.animals}
        return {animal: ABILITY_TEXT[animal] for animal in Animal if animal not in taken}

    @property
    def has_open_seat(self) -> bool:
        return self.has_declined_seat or bool(self.situation.on_offer)

    @property
    def has_declined_seat(self) -> bool:
        return self.situation.has_declined_seat

    @property
    def has_kept_seat(self) -> bool:
        return any(seat.leave for seat in self.situation.seats)

    @property
    def animals_on_offer(self) -> list[Animal]:
        given = [self.situation.seats[number].animals for number in self.situation.on_offer]
        return [*chain(*given), *([] if all(given) else self.free_animals)]

    @property
    def pace(self) -> str:
        seconds = self.situation.deadline_seconds
        return length_in_words(seconds) if seconds else ""

    @cached_property
    def builder(self) -> Builder | None:
        """Of the step of the plan that the query names, or else of the viewer's move."""
        state = self.situation.state
        if self._planned_step:
            return builder_for(state, self._planned_step, self._query)
        return Builder(self.situation, state, self._query) if self.is_asked else None

    @cached_property
    def plan(self) -> Plan | None:
        return Plan(self.orders, self.situation.state) if self.orders else None

    @cached_property
    def _planned_step(self) -> PlanStep | None:
        key, after = self._query.get("plan"), self._query.get("after", "")
        if not (key and self.plan):
            return None
        if key != NEXT:
            return self.plan.step(key)
        # One who has moved and is asked again answers that first.
        return self.plan.next_open(after) if after or not self.is_asked else None

    @property
    def step_has_passed(self) -> bool:
        """The game has reached or left the step for which something was being built."""
        is_begun = self._query.get("draft") or self._query.get("step")
        return bool(self.plan and "plan" in self._query and is_begun and not self._planned_step)

    @property
    def plan_steps(self) -> list[StepBuilder]:
        """Each as it is stored, but for the one that is being built."""
        return [
            self.builder
            if step is self._planned_step and isinstance(self.builder, StepBuilder)
            else builder_for(self.situation.state, step)
            for step in (self.plan.steps if self.plan else [])
        ]

    @property
    def supposed(self) -> list[str]:
        return self.plan.supposed(self._planned_step) if self.plan and self._planned_step else []

    @cached_property
    def panel(self) -> str:
        """The part of the table that a phone shows first. Planning ends on the whole plan."""
        is_through = "after" in self._query and not (self._planned_step or self.is_asked)
        if self.plan and (is_through or self._query.get("plan") == WHOLE):
            return "plan"
        return self.builder.panel if self.builder else "board"

    @cached_property
    def table(self) -> BoardDisplay:
        state = replace(self.situation.state, asked=self.situation.asked)
        return BoardDisplay(since_last_move(self._entries, self.situation.seq, state), self.builder)

    @cached_property
    def lesson(self) -> Lesson | None:
        return lesson_for(self._hosted, self._viewer)

    @cached_property
    def prompt(self) -> Section | None:
        return brief(self.situation.state, ranked=self.hints) if self.is_asked else None

    @property
    def ask(self) -> str:
        return self.builder.ask if self.builder else ""

    @property
    def question(self) -> str:
        return decision_title(self.situation.asked) if self.situation.asked else ""

    @cached_property
    def deadline(self) -> str:
        """Not for spectators, whom it would tell how long a player is away."""
        if not (self.is_member and self._viewer and self.situation.decision):
            return ""
        moment = self._hosted.deadline
        return moment_in_words(moment, self._viewer.time_zone) if moment else ""

    @property
    def delay(self) -> str:
        why = delay_of(self._hosted) if self.deadline else None
        return why.label if why else ""

    @cached_property
    def time_left(self) -> str:
        moment = self._hosted.deadline if self.deadline else None
        return time_left(moment, timezone.now()) if moment else ""

    @cached_property
    def held_back(self) -> OrderOutcome | None:
        """The order whose holding back is why the viewer is asked."""
        latest = self.orders.outcomes[:1] if self.orders and self.is_asked else []
        since = datetime.fromisoformat(self._entries[(self.situation.decision or 1) - 1].at)
        fresh = (one for one in latest if one.created_at >= since)
        return next((one for one in fresh if one.kind == OrderOutcome.Kind.HELD_BACK), None)

    @cached_property
    def newest_line(self) -> int:
        return newest_line(self.id) if self.seat else 0

    @cached_property
    def unseen(self) -> int:
        """How many lines of talk."""
        return unseen_talk(self._viewer, self.id).lines if self._viewer and self.newest_line else 0

    @cached_property
    def may_undo(self) -> bool:
        return bool(self.seat and may_undo(self.situation, self._entries, self.seat.number))

    @property
    def may_order(self) -> bool:
        return bool(self.own and not self.own.bot and self.situation.decision)

    @cached_property
    def orders(self) -> OwnOrders | None:
        return OwnOrders(self._hosted, self._viewer) if self._viewer and self.may_order else None

    @property
    def who_wins(self) -> str:
        return who_wins(self.situation.state)

    @property
    def result(self) -> Section:
        return standings(self.situation.state, self._hosted.names_for(self._viewer))

    @property
    def overview(self) -> list[Section]:
        return overview(self.situation.state, self._hosted.names_for(self._viewer))

    @cached_property
    def lately(self) -> list[str]:
        """Newest first."""
        return latest_steps(self._entries, _LATELY_STEPS)[::-1]

    @property
    def chat(self) -> list[ShownTalk]:
        is_silent = self.seat and not self.newest_line
        lines = [] if is_silent else latest_lines(self._hosted, self._viewer, _CHAT_LINES)
        return [_shown_talk(line, ZoneInfo(self._time_zone)) for line in lines]

    @property
    def memo(self) -> str:
        return memo_of(self._viewer, self.id) if self._viewer and self.seat else ""

    @cached_property
    def news(self) -> TableNews:
        return news_of(self._hosted, self._viewer, wishes_to_abandon([self._hosted])[self.id])

    @property
    def is_building(self) -> bool:
        return bool(self.builder and (self.builder.back or self.builder.is_order))

    @property
    def proposals(self) -> list[tuple[Proposal, str]]:
        """Each with its terms in full."""
        hosted, zone = self._hosted, self._time_zone
        return [(each, in_words(hosted, each.wish, zone)) for each in self.news.proposals]

    @property
    def ways_back(self) -> list[WayBack]:
        return ways_back(self._hosted, _WAYS_BACK)

    @property
    def _time_zone(self) -> str:
        return self._viewer.time_zone if self._viewer else "UTC"

    @cached_property
    def _entries(self) -> Timeline:
        return timeline_of(self._hosted)


def _shown_talk(line: ChatLine, zone: ZoneInfo) -> ShownTalk:
    at = line.created_at.astimezone(zone)
    when = f"{at.day} {at:%b, %H:%M}"
    return ShownTalk(line.speaker.shown_name, line.is_organisers, when, line.text)


def _shown(state: State, animal: Animal, projected: int) -> ShownAnimal:
    own, elements = state.animals[animal], [*map(icon, held(state, animal))]
    place = state.initiative.index(animal) + 1
    return ShownAnimal(
        animal, icon(animal), own.vp, projected, elements, own.gene_pool, own.pawns, place
    )
