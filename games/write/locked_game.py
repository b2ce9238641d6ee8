"""A game that is being changed. `transaction.change_game` locks it, and stores what is new."""

from datetime import datetime, timedelta

import msgspec
from django.utils import timezone

from engine import game as engine
from engine.rules.chance import SeededChance
from engine.rules.events import Event, Moved
from engine.rules.names import DecisionKind
from engine.rules.state import State
from games.accounts.models import Player
from games.errors import GameMoved
from games.log.format import Entry, timestamp
from games.log.hosted import HostedGame
from games.log.lifecycle import Channel, Finished, Lifecycle, Rewound, SeatMoved, Undone
from games.models import Seat
from games.models.statements import StoredGame

from .orders import Given


class GameTransaction(HostedGame):
    """A locked game, and the entries that will be appended when the transaction ends."""

    def __init__(self, stored: StoredGame) -> None:
        super().__init__(stored.game, stored)
        self.new: list[Entry] = []
        self.given: Given | None = None
        self._had_queued_orders, self._standing_for = stored.has_queued_orders, stored.standing_for
        self.mover: Seat | None = None
        """The seat that has moved by hand, if moves are timed."""
        self.time_left: timedelta | None = None
        """The time for the decision that is asked now, if it is not the whole allowance."""
        # The log never goes back in time, even if this machine's clock does.
        self._at = max(timestamp(timezone.now()), self.situation.at)

    def _take_work(self, stored: StoredGame) -> None:
        """A change may move the decision on or reset a clock, so both are read when needed."""
        self._clocks_before = stored.clocks

    @property
    def may_have_queued_orders(self) -> bool:
        return self._had_queued_orders or bool(self.given)

    def may_have_standing_order(self, kind: DecisionKind) -> bool:
        return kind in self._standing_for or bool(self.given)

    def note_mover(self, seat: Seat) -> None:
        """It has moved by hand. An undo will go on from what its clock shows now."""
        if self.situation.deadline_seconds:
            own = (clock for clock in self._clocks_before if clock.player_id == seat.player_id)
            seat.time_left = next((clock.left_at(timezone.now()) for clock in own), None)
            self.mover = seat

    @property
    def moment(self) -> datetime:
        """The time that its entries bear."""
        return datetime.fromisoformat(self._at)

    @property
    def seed(self) -> bytes:
        return bytes.fromhex(self.game.seed)

    @property
    def chance(self) -> SeededChance:
        return SeededChance(self.seed)

    def seat_of(self, player: Player) -> Seat:
        seat = super().seat_of(player)
        self.require_here()
        return seat

    def require_member(self, player: Player) -> None:
        super().require_member(player)
        self.require_here()

    def require_here(self) -> None:
        """Refuses a game that has moved. Check the caller first, so a stranger learns nothing."""
        if self.game.moved_at:
            raise GameMoved

    def record(self, fact: Lifecycle | Event) -> None:
        entry = Entry(self.situation.seq + 1, self._at, fact)
        self.situation.apply(entry)
        self.new.append(entry)

    def go_back(self, fact: Undone | Rewound, then: State) -> None:
        """The question gets a new number, so that no answer to the old one fits it."""
        assert then.asked
        self.record(fact)
        self.situation.state = then
        self.record(then.asked)

    def play(self, seat: int, move: str, channel: Channel, submission: int) -> list[SeatMoved]:
        """One move, which is two if it takes a card and plays it."""
        played = []
        for event in engine.play(self.situation.state, move, self.chance):
            if isinstance(event, Moved):
                assert self.situation.decision
                event = SeatMoved(
                    **msgspec.structs.asdict(event),
                    number=self.situation.decision,
                    seat=seat,
                    channel=channel,
                    submission=submission,
                    rules=engine.RULES_VERSION,
                )
                played.append(event)
            self.record_decided(event)
        if self.situation.decision is None:
            self.record(Finished(self.game.seed))
        return played

    def record_decided(self, event: Event) -> None:
        """Record an event that the engine has already applied to the state."""
        entry = Entry(self.situation.seq + 1, self._at, event)
        self.situation.reach(entry)
        self.new.append(entry)
