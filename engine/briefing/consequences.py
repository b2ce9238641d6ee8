"""What an outcome means, as a sentence for each animal that it touches, the reader first."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from engine.board import Hex
from engine.briefing.outlook import Outcome
from engine.briefing.wording import ORDINALS, clauses, sentence, some, who
from engine.events import InitiativeGained, SpeciesEliminated, SpeciesReturned
from engine.names import Animal
from engine.narration.phrases import counted, disks
from engine.scoring import ranks

# One side of an outcome: what an animal does, as in `become dominant on C3`.
Aspect = Callable[[Outcome, Animal], Iterator[str]]


def points(outcome: Outcome, animal: Animal) -> Iterator[str]:
    change = outcome.after.animals[animal].vp - outcome.before.animals[animal].vp
    if change:
        yield f"score {change}" if change > 0 else f"lose {counted(-change, 'point')}"


def losses(outcome: Outcome, animal: Animal) -> Iterator[str]:
    lost: Counter[Hex] = Counter()
    for event in outcome.events:
        if isinstance(event, SpeciesEliminated) and event.animal is animal:
            lost[event.tile] += event.count
        elif isinstance(event, SpeciesReturned) and event.animal is animal:
            yield f"send {event.count} species back to the gene pool"
    if lost:
        where = f" on {some(sorted(lost))}" if len(lost) <= 3 else ""
        yield f"lose {lost.total()} species{where}"


def supplies(outcome: Outcome, animal: Animal) -> Iterator[str]:
    was, now = outcome.before.animals[animal], outcome.after.animals[animal]
    if now.pawns > was.pawns:
        yield "gain a pawn"
    if gone := Counter(was.added) - Counter(now.added):
        yield f"lose {disks(gone.elements())}"
    for event in outcome.events:
        if isinstance(event, InitiativeGained) and event.animal is animal:
            yield f"overtake the {event.overtaken}"


def dominance(outcome: Outcome, animal: Animal) -> Iterator[str]:
    moves = [(place, old.dominant, new.dominant) for place, (old, new) in outcome.shifts.items()]
    if won := [place for place, old, new in moves if new is animal and old is not animal]:
        yield f"become dominant on {some(won)}"
    if lost := [place for place, old, new in moves if old is animal and new is not animal]:
        yield f"lose dominance on {some(lost)}"


def danger(outcome: Outcome, animal: Animal) -> Iterator[str]:
    doomed, spared = [], []
    for place, (old, new) in outcome.shifts.items():
        was, now = old.dying.get(animal, 0), new.dying.get(animal, 0)
        if now > was:
            doomed.append(place)
        elif was and not now and animal in outcome.after.tiles[place].species:
            spared.append(place)
    if doomed:
        yield f"are endangered on {some(doomed)}"
    if spared:
        yield f"are no longer endangered on {some(spared)}"


def rank(outcome: Outcome, animal: Animal) -> Iterator[str]:
    """The reader's alone: where a tile would now score them more, or less."""
    if animal is not outcome.you:
        return
    risen, fallen, left = [], [], []
    for place, (old, new) in outcome.shifts.items():
        was, now, tile = old.points.get(animal, 0), new.points.get(animal, 0), outcome.after.tiles
        if animal not in tile[place].species:
            left += [place] if animal in old.worth else []
        elif now != was and tile[place].terrain is _terrain_before(outcome, place):
            place_now = ORDINALS[ranks(tile[place]).index(animal)]
            (risen if now > was else fallen).append(f"{place_now} on {place} (worth {now})")
    if risen:
        yield f"rank {some(risen, 3)}"
    if fallen:
        yield f"drop to {some(fallen, 3)}"
    if left:
        yield f"have none left on {some(left)}"


def _terrain_before(outcome: Outcome, place: Hex) -> str:
    return outcome.before.tiles.get(place, outcome.after.tiles[place]).terrain


USUAL: tuple[Aspect, ...] = (points, dominance, danger, rank)
WITH_LOSSES: tuple[Aspect, ...] = (points, losses, dominance, danger, rank)


def consequences(
    outcome: Outcome, aspects: Sequence[Aspect] = USUAL, only: Animal | None = None
) -> str:
    """Empty where nothing of these aspects changes."""
    sentences = []
    animals = [only] if only else outcome.after.in_play()
    for animal in sorted(animals, key=lambda one: one is not outcome.you):
        if deeds := [deed for aspect in aspects for deed in aspect(outcome, animal)]:
            sentences.append(sentence(f"{who(animal, outcome.you)} {clauses(deeds)}"))
    return " ".join(sentences)
