"""What stays fixed during one decision: the time left, who the rivals are, what cards promise."""

from collections.abc import Iterable, Sequence
from math import exp

from engine.bots.valuing.patches import Patch, Worths, patches, read
from engine.referee import pending
from engine.rules.matching import held
from engine.rules.names import SPACES, Animal, Card, Option, Phase
from engine.rules.scoring import bonus_points
from engine.rules.state import State

_CARDS_A_TURN = 4.5
PAWN_A_TURN = 3.0
_USUAL_CARD = 4.0
_ENDING_AHEAD = 15.0

# Hurting one rival of several also helps the others, so it counts for less than helping oneself.
_SEVERAL_RIVALS = 0.75
# A rival this many points behind another matters about a third as much.
_SPREAD = 25.0

_MODEST_CARDS = {
    Card.NOCTURNAL: 1.0,
    Card.METAMORPHOSIS: 2.0,
    Card.SYMBIOTIC: 2.0,
    Card.DISEASE: 1.5,
    Card.IMMIGRANTS: 1.0,
    Card.BIOMASS: 2.0,
    Card.NICHE_BIOMES: 2.0,
    Card.HIBERNATION: 3.0,
    Card.ICE_SHEET: 7.0,
    Card.BLIGHT: 7.0,
    Card.CATASTROPHE: 7.0,
    Card.FECUNDITY: 6.0,
    Card.AQUATIC: 6.0,
}


class Horizon:
    """It keeps the state, which must stay as it is while this is in use."""

    def __init__(self, state: State) -> None:
        self.animals = state.in_play()
        self.seats = state.seats
        self.turns = _turns_after_this(state)
        # How much holdings count that only pay in later turns.
        self.future = min(1.0, 0.05 + self.turns / 2)
        self.final = 0.6 * self.future if Option.NO_FINAL_SCORING in state.options else 1.0
        self.ice_age = max(0.5, 1 - self.turns / 8)
        self.later = _spaces_to_come(state)
        self.was_last_turn = state.last_turn
        self.origin, self.earth = state, patches(state)
        self._standing = _standing(state, self.earth.values())
        self._cards: dict[int, dict[Card, float]] = {}
        self._stakes: dict[Animal, Worths] = {}

    def cards(self, index: int) -> dict[Card, float]:
        """What each face-up card promises an animal."""
        if index not in self._cards:
            state, animal = self.origin, self.animals[index]
            self._cards[index] = {one: self._card_worth(state, animal, one) for one in state.cards}
        return self._cards[index]

    def stakes(self, animal: Animal) -> Worths:
        """What a point for each animal is worth to this one's player."""
        if animal not in self._stakes:
            self._stakes[animal] = self._stakes_of(animal)
        return self._stakes[animal]

    def _stakes_of(self, animal: Animal) -> Worths:
        own = next(seat for seat in self.seats if animal in seat)
        rivals = [seat for seat in self.seats if seat is not own]
        threats = shares([self._seat_standing(seat) / _SPREAD for seat in rivals])
        malice = 1.0 if len(rivals) == 1 else _SEVERAL_RIVALS
        seats = {own: 1.0} | {s: -malice * share for s, share in zip(rivals, threats, strict=True)}
        stakes: dict[Animal, float] = {}
        for seat, stake in seats.items():
            # Only a player's lowest animal counts in the end, but any may become the lowest.
            lowest = shares([-self._standing[one] / (5 + 3 * self.turns) for one in seat])
            stakes |= {one: stake * share for one, share in zip(seat, lowest, strict=True)}
        return tuple(stakes[one] for one in self.animals)

    def ending(self, animal: Animal) -> float:
        """What it is worth to the animal's player that the game ends with this turn."""
        own = next(self._seat_standing(seat) for seat in self.seats if animal in seat)
        rival = max(self._seat_standing(seat) for seat in self.seats if animal not in seat)
        return max(-_ENDING_AHEAD, min(_ENDING_AHEAD, 1.5 * (own - rival - 2)))

    def _seat_standing(self, seat: tuple[Animal, ...]) -> float:
        return min(map(self._standing.__getitem__, seat))

    def _card_worth(self, state: State, animal: Animal, card: Card) -> float:
        """A guess, for cards that are yet to be taken. One that is taken is played out instead."""
        pawn = PAWN_A_TURN * self.turns
        below = len(state.below(animal)) / (len(self.animals) - 1)
        if (points := card_points(state, animal, card)) is not None:
            return points
        match card:
            case Card.OMNIVORE:
                return pawn
            case Card.INTELLIGENCE:
                return pawn * (0.2 + 0.8 * below)
            case Card.PARASITISM:
                return pawn * (1 - 0.8 * below)
            case Card.ICE_AGE:
                return self.ending(animal)
        return _MODEST_CARDS.get(card, _USUAL_CARD)


def card_points(state: State, animal: Animal, card: Card) -> int | None:
    """What a card that only scores would give now. None for any other."""
    match card:
        case Card.ECODIVERSITY:
            return sum(map(held(state, animal).__contains__, state.elements.values()))
        case Card.BIODIVERSITY:
            return len(state.shared_by(animal))
        case Card.FERTILE:
            return max((tile.population() for tile in state.occupied_by(animal)), default=0)
    return None


def _turns_after_this(state: State) -> float:
    if state.last_turn:
        return 0.0
    return 0.7 + len(state.deck) / _CARDS_A_TURN if state.deck else 0.3


def _spaces_to_come(state: State) -> frozenset[str]:
    if state.phase is Phase.RESET:
        return frozenset()
    space = pending(state).space
    if space is None:
        # An ability comes before Domination, and Planning before everything.
        return frozenset(SPACES)
    return frozenset(SPACES[SPACES.index(space) + 1 :])


def _standing(state: State, earth: Iterable[Patch]) -> dict[Animal, float]:
    """Each animal's score, were Ice Age taken now and nothing else to happen."""
    points, leaders, *_ = zip(*map(read, earth), strict=True)
    is_scored = Option.NO_FINAL_SCORING not in state.options
    return {
        animal: state.animals[animal].vp
        + is_scored * sum(final)
        + (0 if state.last_turn else bonus_points(leaders.count(index)))
        for index, (animal, *final) in enumerate(zip(state.in_play(), *points, strict=True))
    }


def shares(strengths: Sequence[float]) -> list[float]:
    """The softmax."""
    if len(strengths) == 1:
        return [1.0]
    most = max(strengths)
    weights = [exp(strength - most) for strength in strengths]
    total = sum(weights)
    return [weight / total for weight in weights]
