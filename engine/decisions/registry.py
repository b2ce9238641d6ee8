"""The unit for each kind of decision."""

from typing import Any

from engine.actions.abundance import ABUNDANCE
from engine.actions.adaptation import ADAPT
from engine.actions.competition import COMPETE
from engine.actions.depletion import DEPLETE
from engine.actions.domination import DOMINATE, TAKE
from engine.actions.following import FOLLOW
from engine.actions.glaciation import GLACIATE
from engine.actions.initiative import INITIATIVE
from engine.actions.migration import MIGRATE
from engine.actions.placing import PLACE
from engine.actions.regression import PROTECT
from engine.actions.speciation import SPAWN, SPECIATE
from engine.actions.wanderlust import WANDER
from engine.actions.wasteland import WASTELAND
from engine.cards.adaptations import DISCARD, METAMORPHOSIS
from engine.cards.aquatic import AQUATIC
from engine.cards.births import FECUNDITY, HIBERNATION
from engine.cards.catastrophe import CATASTROPHE
from engine.cards.culls import BIOMASS, PREDATOR
from engine.cards.evolution import EVOLUTION
from engine.cards.exodus import MASS_EXODUS
from engine.cards.habitats import BLIGHT, HABITAT
from engine.cards.immigrants import IMMIGRANTS
from engine.cards.points import FERTILE
from engine.decisions.base import Decision
from engine.names import DecisionKind
from engine.turn.extinction import SAVE

_UNITS: tuple[Decision[Any], ...] = (
    PLACE,
    INITIATIVE,
    ADAPT,
    PROTECT,
    ABUNDANCE,
    WASTELAND,
    DEPLETE,
    GLACIATE,
    SPECIATE,
    SPAWN,
    WANDER,
    FOLLOW,
    MIGRATE,
    COMPETE,
    DOMINATE,
    TAKE,
    SAVE,
    AQUATIC,
    BIOMASS,
    BLIGHT,
    CATASTROPHE,
    DISCARD,
    EVOLUTION,
    FECUNDITY,
    FERTILE,
    HABITAT,
    HIBERNATION,
    IMMIGRANTS,
    MASS_EXODUS,
    METAMORPHOSIS,
    PREDATOR,
)

DECISIONS: dict[DecisionKind, Decision[Any]] = {unit.kind: unit for unit in _UNITS}
