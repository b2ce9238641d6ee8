"""A game as steps, each from one position at rest to the next."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter

from msgspec import Struct

from engine.events import Asked, Event, GameEnded
from engine.names import Animal
from engine.narration import recount
from engine.state import State
from games.log.format import Entry
from games.log.situation import fold
from games.picture.scene import Scene

from .sentences import sentence
from .walking import walk


class Step(Struct, frozen=True):
    """`seq` left the game at rest. An undone step has the scores of the last that stands."""

    seq: int
    turn: int
    undone: bool
    scores: dict[Animal, int]


class ToldStep(Struct, frozen=True):
    """`seqs` are its events."""

    seqs: range
    scene: Scene
    sentences: list[str]
    before: State


def steps(entries: Sequence[Entry]) -> list[Step]:
    found: list[Step] = []
    for entry, turn, undone, before in walk(entries):
        if isinstance(entry.data, Asked | GameEnded):
            scores = found[-1].scores if undone else _scores(before.state)
            found.append(Step(entry.seq, turn, undone, scores))
    return found


def step_of(course: Sequence[Step], seq: int) -> int:
    """The index of the step that an event is part of. What follows the last belongs to it."""
    return min(bisect_left(course, seq, key=attrgetter("seq")), len(course) - 1)


def tell_step(entries: Sequence[Entry], course: Sequence[Step], index: int) -> ToldStep:
    start = course[index - 1].seq if index else 0
    end = course[index].seq if index + 1 < len(course) else len(entries)
    before, after = fold(entries[:start]).state, fold(entries[:end]).state
    scene = Scene.between(before, after) if index else Scene(after)
    hosting = {
        moment.entry.seq: sentence(moment)
        for moment in walk(entries[:end])
        if moment.entry.seq > start and moment.turn and not isinstance(moment.entry.data, Event)
    }
    happened = [entry.data for entry in entries[start:end] if isinstance(entry.data, Event)]
    sentences = [
        *(text for seq, text in hosting.items() if seq < course[index].seq),
        *(passage.text for passage in recount(happened, before)),
        *(text for seq, text in hosting.items() if seq > course[index].seq),
    ]
    return ToldStep(range(start + 1, end + 1), scene, sentences, before)


def _scores(state: State) -> dict[Animal, int]:
    return {animal: state.animals[animal].vp for animal in state.in_play()}
