"""What the API answers with. None of it holds an address of another player, or a live seed."""

from typing import Annotated, Any, Self
from uuid import UUID

from msgspec import Meta, Struct, to_builtins

from engine.choices import choices
from engine.names import Animal, DecisionKind, Option
from engine.narration import recount
from engine.position import position
from engine.state import State
from games.accounts.models import Player
from games.log.seats import Status
from games.log.situation import Situation
from games.play.hosted import HostedGame
from games.play.previewing import Foreseen

Position = Annotated[dict[str, Any], Meta(description="A game at rest, as the notation gives it.")]


class Me(Struct):
    email: str
    name: str
    time_zone: str
    receipts: bool
    summaries: bool

    @classmethod
    def of(cls, player: Player) -> Self:
        return cls(
            player.email, player.shown_name, player.time_zone, player.receipts, player.summaries
        )


class Seat(Struct):
    number: int
    animals: list[Animal]
    name: str
    bot: bool
    joined: bool
    open: bool
    mine: bool


class Decision(Struct):
    """`context` is the space, card or tile that asks."""

    number: int
    animal: Animal
    kind: DecisionKind
    context: str | None


class Head(Struct):
    """The newest event."""

    seq: int
    hash: str


class Game(Struct):
    id: UUID
    name: str
    status: Status
    options: tuple[Option, ...]
    seed_supplied: bool
    seats: list[Seat]
    decision: Decision | None
    position: Position | None
    head: Head

    @classmethod
    def of(cls, hosted: HostedGame, viewer: Player, **more: Any) -> Self:
        situation = hosted.situation
        return cls(
            id=hosted.game.id,
            name=hosted.game.name,
            status=situation.status,
            options=situation.created.options,
            seed_supplied=situation.created.seed_supplied,
            seats=_seats(hosted, viewer),
            decision=_decision(situation),
            position=position(situation.state) if situation.begun else None,
            head=Head(situation.seq, situation.hash),
            **more,
        )


class GameAfterMoves(Game):
    """`unplayed` holds the moves that came after a draw or another player's decision."""

    unplayed: list[str]


class GamePage(Struct):
    results: list[Game]
    next: str | None


class Choices(Struct):
    """Legal moves. Where they are not `complete`, `parts` holds the building blocks of the rest."""

    moves: list[str]
    complete: bool
    parts: dict[str, Any]

    @classmethod
    def of(cls, state: State) -> Self:
        legal = choices(state)
        return cls([str(move) for move in legal.moves], legal.complete, legal.parts)


class ForeseenEvent(Struct):
    kind: str
    data: dict[str, Any]


class Preview(Struct):
    """What the moves would do, up to the first draw."""

    events: list[ForeseenEvent]
    sentences: list[str]
    position: Position
    stopped_at_draw: bool
    unplayed: list[str]

    @classmethod
    def of(cls, foreseen: Foreseen, before: State) -> Self:
        return cls(
            events=[ForeseenEvent(event.kind, to_builtins(event)) for event in foreseen.events],
            sentences=[passage.text for passage in recount(foreseen.events, before)],
            position=position(foreseen.state),
            stopped_at_draw=foreseen.stopped_at_draw,
            unplayed=foreseen.unplayed,
        )


class Event(Struct):
    seq: int
    at: str
    kind: str
    data: dict[str, Any]
    hash: str


class EventPage(Struct):
    results: list[Event]
    next: str | None


class Export(Struct):
    format: int
    id: UUID
    events: list[Event]


def _seats(hosted: HostedGame, viewer: Player) -> list[Seat]:
    mine = hosted.find_seat(viewer)
    return [
        Seat(
            number=number,
            animals=seat.animals,
            name=hosted.name_in(number),
            bot=seat.bot,
            joined=seat.joined,
            open=seat.open,
            mine=hosted.seats[number] is mine,
        )
        for number, seat in enumerate(hosted.situation.seats)
    ]


def _decision(situation: Situation) -> Decision | None:
    asked, number = situation.asked, situation.decision
    if asked is None or number is None:
        return None
    return Decision(number, asked.animal, asked.decision, asked.context)
