"""Deadlines that pass, and seats that change hands."""

from games.clocks.allowances import MISSES_TO_LOSE_A_SEAT
from games.clocks.misses import misses_in_a_row
from games.log.lifecycle import BotKept, Channel, Expired, HandedOver, Resigned, Returned, SeatMoved
from games.log.seats import Leave, SeatState, Status

from .auditor import Auditor
from .playing import moved
from .report import Fault, require
from .seating import seat_at


def expired(auditor: Auditor, fact: Expired) -> None:
    situation = auditor.situation
    seat = seat_at(auditor, fact.seat, Status.PLAYING)
    require(situation.created.deadline_seconds, "This game has no deadlines.")
    require(not seat.bot, f"The bot plays seat {fact.seat}, and has no deadline.")
    assert situation.asked_seat is not None and situation.decision
    auditor.accept(Expired(situation.asked_seat, situation.decision), opens_act=True)
    if misses_in_a_row(auditor.entries, fact.seat) >= MISSES_TO_LOSE_A_SEAT:
        auditor.accept(BotKept(fact.seat))
    move = auditor.chain.peek("the bot's move")
    if not (isinstance(move, SeatMoved) and move.channel is Channel.BOT):
        raise Fault("Expected the bot's move, as a deadline has passed.")
    moved(auditor, move, opens_act=False)


def resigned(auditor: Auditor, fact: Resigned) -> None:
    seat = _persons_seat(auditor, fact.seat)
    require(seat.leave is not Leave.RESIGNED, f"Seat {fact.seat} has resigned already.")
    auditor.accept(fact, opens_act=True)


def returned(auditor: Auditor, fact: Returned) -> None:
    seat = _persons_seat(auditor, fact.seat)
    require(seat.leave is Leave.SILENT, f"The bot does not keep seat {fact.seat} for its player.")
    auditor.accept(fact, opens_act=True)


def handed_over(auditor: Auditor, fact: HandedOver) -> None:
    leave = _persons_seat(auditor, fact.seat).leave
    by_its_player = fact.by == fact.seat and leave is not Leave.RESIGNED
    by_the_creator = fact.by == auditor.situation.created.creator and leave is not None
    require(by_its_player or by_the_creator, f"Seat {fact.by} may not hand seat {fact.seat} over.")
    auditor.accept(fact, opens_act=True)


def _persons_seat(auditor: Auditor, number: int) -> SeatState:
    seat = seat_at(auditor, number, Status.PLAYING)
    require(seat.leave or not seat.bot, f"Seat {number} has always been the bot's.")
    return seat
