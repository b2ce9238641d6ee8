"""The last event, which reveals the seed."""

from games.log.lifecycle import Abandoned, Finished

from .auditor import Auditor
from .chance import opens
from .report import require, shown


def end(auditor: Auditor, fact: Finished | Abandoned, *, opens_act: bool = True) -> None:
    committed = auditor.situation.created.seed_commitment
    require(
        opens(fact.seed, committed),
        f"Expected the seed whose SHA-256 is {committed}, as event 1 promised, "
        f"found {shown(fact.seed)}.",
    )
    auditor.accept(fact, opens_act=opens_act)
