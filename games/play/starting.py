"""From a full table to the first decision."""

from collections.abc import Sequence

from engine import game as engine
from engine.names import Animal
from games.errors import InvalidRequest
from games.log.dealing import deal
from games.log.lifecycle import Started

from .sitting import Sitting


def check_animals(seats: Sequence[Sequence[Animal]], animals_each: int) -> None:
    chosen = [animal for seat in seats for animal in seat]
    for animal in chosen:
        if chosen.count(animal) > 1:
            free = ", ".join(other for other in Animal if other not in chosen) or "none"
            raise InvalidRequest(f"The {animal} are already taken. Still free: {free}.")
    if any(len(seat) > animals_each for seat in seats):
        raise InvalidRequest(f"In this game a seat has no more animals than {animals_each}.")


def start_if_full(sitting: Sitting) -> None:
    situation = sitting.situation
    if not all(seat.joined for seat in situation.seats):
        return
    for dealt in deal(situation.seats, situation.created.animals_each, sitting.seed):
        sitting.record(dealt)
    sitting.record(Started(engine.RULES_VERSION))
    seats = [seat.animals for seat in situation.seats]
    _, events = engine.start(seats, situation.created.options, sitting.chance)
    for event in events:
        sitting.record(event)
