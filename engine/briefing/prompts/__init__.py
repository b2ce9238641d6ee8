"""A prompt for every kind of decision: what to do, its limits, and what each choice leads to."""

from collections.abc import Callable, Iterable

from engine.briefing.agenda import still_to_come
from engine.briefing.outlook import Outlook
from engine.briefing.prompts import (
    births,
    disks,
    domination,
    elements,
    eliminations,
    journeys,
    planning,
    tiles,
)
from engine.briefing.sections import Line, Section
from engine.briefing.titles import decision_title
from engine.names import DecisionKind
from engine.state import State

_PROMPTS: dict[DecisionKind, Callable[[Outlook], Iterable[Line]]] = {
    DecisionKind.PLACE: planning.place,
    DecisionKind.INITIATIVE: planning.initiative,
    DecisionKind.ADAPT: elements.adapt,
    DecisionKind.PROTECT: elements.protect,
    DecisionKind.ABUNDANCE: disks.abundance,
    DecisionKind.WASTELAND: disks.wasteland,
    DecisionKind.DEPLETE: disks.deplete,
    DecisionKind.GLACIATE: tiles.glaciate,
    DecisionKind.SPECIATE: births.speciate,
    DecisionKind.SPAWN: births.spawn,
    DecisionKind.WANDER: tiles.wander,
    DecisionKind.FOLLOW: journeys.follow,
    DecisionKind.MIGRATE: journeys.migrate,
    DecisionKind.COMPETE: eliminations.compete,
    DecisionKind.DOMINATE: domination.dominate,
    DecisionKind.TAKE: domination.take,
    DecisionKind.SAVE: eliminations.save,
    DecisionKind.AQUATIC: births.aquatic,
    DecisionKind.BIOMASS: eliminations.biomass,
    DecisionKind.BLIGHT: disks.blight,
    DecisionKind.CATASTROPHE: eliminations.catastrophe,
    DecisionKind.DISCARD: elements.disease,
    DecisionKind.EVOLUTION: eliminations.evolution,
    DecisionKind.FECUNDITY: births.fecundity,
    DecisionKind.FERTILE: domination.fertile,
    DecisionKind.HABITAT: disks.habitat,
    DecisionKind.HIBERNATION: births.hibernation,
    DecisionKind.IMMIGRANTS: elements.immigrants,
    DecisionKind.MASS_EXODUS: journeys.mass_exodus,
    DecisionKind.METAMORPHOSIS: elements.metamorphosis,
    DecisionKind.PREDATOR: eliminations.predator,
}


def brief(state: State) -> Section:
    """The pending decision, addressed to the animal that is asked. The game must not be over."""
    outlook = Outlook(state)
    lines = [*_PROMPTS[outlook.asked.decision](outlook), *still_to_come(state, outlook.you)]
    return Section(decision_title(outlook.asked), lines)
