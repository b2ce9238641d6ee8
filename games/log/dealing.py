"""Dealing the animals that nobody chose."""

from collections.abc import Sequence

from engine.chance import seeded_pick
from engine.names import Animal

from .lifecycle import Dealt
from .seats import SeatState


def deal(seats: Sequence[SeatState], animals_each: int, seed: bytes) -> list[Dealt]:
    left = sorted(set(Animal).difference(*(seat.animals for seat in seats)))
    dealt: list[Dealt] = []
    for number, seat in enumerate(seats):
        for _ in range(animals_each - len(seat.animals)):
            animal = seeded_pick(seed, f"deal {len(dealt)}", left)
            left.remove(animal)
            dealt.append(Dealt(number, animal, deal=len(dealt)))
    return dealt
