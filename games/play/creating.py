"""Setting up a new game."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db import transaction

from engine.names import Animal, Option
from games.accounts.addresses import clean_address
from games.accounts.models import Player
from games.clocks.allowances import USUAL_HOURS, in_seconds
from games.errors import InvalidRequest
from games.log.format import commitment
from games.log.lifecycle import LOG_FORMAT, Created, Joined, SeatPlan
from games.models import Game, Seat
from games.models.game import MAX_NAME_LENGTH
from games.rates.allowed import NEW_GAMES
from games.rates.callers import as_caller
from games.rates.counting import count
from games.text import clean_line

from .hosted import HostedGame
from .invitations import count_invitations
from .sitting import sit
from .starting import check_animals, start_if_full

SEED_BYTES = 32
_SEATS_FOR_ANIMALS_EACH = {1: range(2, 7), 2: range(3, 4), 3: range(2, 3)}


@dataclass(frozen=True)
class SeatRequest:
    address: str | None
    """None for the bot."""
    animals: tuple[Animal, ...] = ()


def create_game(
    creator: Player,
    name: str,
    seats: Sequence[SeatRequest],
    *,
    options: Iterable[Option] = (),
    seed: bytes | None = None,
    animals_each: int | None = None,
    deadline_hours: float | None = USUAL_HOURS,
    public: bool = False,
) -> HostedGame:
    name = clean_line(name, "A game's name", MAX_NAME_LENGTH)
    animals_each = animals_each or max((len(seat.animals) for seat in seats), default=0) or 1
    _check_size(len(seats), animals_each)
    check_animals([seat.animals for seat in seats], animals_each)
    if seed is not None and len(seed) != SEED_BYTES:
        raise InvalidRequest(f"A seed has {SEED_BYTES} bytes; this has {len(seed)}.")
    deadline_seconds = in_seconds(deadline_hours)
    secret = seed or secrets.token_bytes(SEED_BYTES)
    count(NEW_GAMES, as_caller(creator))

    with transaction.atomic():
        players = _players(creator, seats)
        game = Game.objects.create(name=name, seed=secret.hex(), public=public)
        Seat.objects.bulk_create(
            Seat(game=game, number=number, player=player) for number, player in enumerate(players)
        )
        count_invitations(game, creator, *(each for each in players if each and each != creator))
        own = players.index(creator)
        with sit(game.id) as sitting:
            sitting.record(
                Created(
                    format=LOG_FORMAT,
                    creator=own,
                    seats=tuple(SeatPlan(seat.address is None, seat.animals) for seat in seats),
                    animals_each=animals_each,
                    options=tuple(sorted(set(options))),
                    seed_commitment=commitment(secret),
                    seed_supplied=seed is not None,
                    deadline_seconds=deadline_seconds,
                )
            )
            sitting.record(Joined(own, seats[own].animals))
            start_if_full(sitting)
    return sitting


def _check_size(seats: int, animals_each: int) -> None:
    if seats not in _SEATS_FOR_ANIMALS_EACH.get(animals_each, ()):
        raise InvalidRequest(
            "A game has 2 to 6 seats of one animal, 3 seats of two or 2 seats of three; "
            f"this has {seats} of {animals_each}."
        )


def _players(creator: Player, seats: Sequence[SeatRequest]) -> list[Player | None]:
    addresses = [None if seat.address is None else clean_address(seat.address) for seat in seats]
    # In a fixed order, so that two games which enrol the same people cannot deadlock.
    enrolled = {each: Player.objects.enrol(each) for each in sorted(filter(None, addresses))}
    players = [enrolled[address] if address else None for address in addresses]
    for address, player in zip(addresses, players, strict=True):
        if player and players.count(player) > 1:
            raise InvalidRequest(
                f"{address} has two seats. To play several animals, give them to one seat."
            )
    if creator not in players:
        raise InvalidRequest(f"One of the seats must be your own, {creator.email}.")
    return players
