"""What every history page knows of a game, as one viewer may see it."""

from functools import cached_property

from django.utils.safestring import SafeString, mark_safe

from engine.board import HEXES
from engine.names import Animal
from games.accounts.models import Player
from games.audit import Report
from games.history.steps import Step, steps
from games.log import store
from games.log.auditing import audit_of
from games.log.format import Entry
from games.picture.marks import badge
from games.picture.shapes import placed, tag
from games.play.hosted import HostedGame


class History:
    def __init__(self, hosted: HostedGame, viewer: Player | None, caller: str) -> None:
        self._caller = caller
        self.id, self.situation = hosted.game.id, hosted.situation
        self.title = hosted.title_for(viewer)
        self.names = hosted.names_for(viewer)
        self.seat_names = [hosted.name_for(seat.number, viewer) for seat in hosted.seats]

    @cached_property
    def entries(self) -> list[Entry]:
        return store.entries(self.id, upto=self.situation.seq)

    @cached_property
    def course(self) -> list[Step]:
        return steps(self.entries)

    @cached_property
    def audit(self) -> Report:
        return audit_of(self.id, self._caller)

    @property
    def animals(self) -> list[Animal]:
        return list(self.situation.state.in_play())

    @property
    def turns(self) -> range:
        return range(1, self.situation.state.turn + 1 if self.situation.begun else 1)

    @property
    def hexes(self) -> list[str]:
        return sorted(HEXES)

    @property
    def kinds(self) -> dict[str, str]:
        """Those in this log, each with its name in words."""
        kinds = sorted({entry.data.kind for entry in self.entries})
        return {kind: kind.replace("_", " ").capitalize() for kind in kinds}

    @property
    def badges(self) -> SafeString:
        """The board's mark for each animal, drawn once for the page to `use` by id."""
        rounded = {"stroke_linecap": "round", "stroke_linejoin": "round"}
        drawn = (
            tag("g", placed(21, 21, badge(animal)), id=f"badge-{animal}", **rounded)
            for animal in self.animals
        )
        return mark_safe(tag("defs", *drawn))
