"""Any event as a sentence. The engine tells its own, and those of hosting are told here."""

from engine.decisions.wording import ORDINALS, listed
from engine.events import Event
from engine.narration import tell
from games.log import lifecycle
from games.log.situation import Situation

from .walking import Moment

_HOSTING: dict[type[lifecycle.Lifecycle], str] = {
    lifecycle.Created: "The game was created, and its seed was sealed.",
    lifecycle.Invited: "Somebody else was invited to {seat}.",
    lifecycle.Joined: "The invitation to {seat} was accepted.",
    lifecycle.Declined: "The invitation to {seat} was declined.",
    lifecycle.InvitationLapsed: "The invitation to {seat} lapsed.",
    lifecycle.Dealt: "The {fact.animal} were dealt to {seat}.",
    lifecycle.Started: "Play started, under version {fact.rules} of the rules.",
    lifecycle.Undone: "The player in {seat} took a move back.",
    lifecycle.Expired: "The deadline passed for {seat}.",
    lifecycle.BotKept: "The bot took over {seat}, whose player was silent.",
    lifecycle.Returned: "The player in {seat} came back.",
    lifecycle.Resigned: "The player in {seat} resigned.",
    lifecycle.HandedOver: "A substitute took over {seat}.",
    lifecycle.Finished: "The game was closed, and its seed was revealed.",
    lifecycle.Abandoned: "The game was abandoned, and its seed was revealed.",
}


def sentence(moment: Moment) -> str:
    fact = moment.entry.data
    if isinstance(fact, Event):
        return tell(fact, moment.before.state)
    seat = getattr(fact, "seat", None)
    named = "" if seat is None else _seat(seat, moment.before)
    if isinstance(fact, lifecycle.Invited) and fact.bot:
        return f"The bot was given {named}."
    return _HOSTING[type(fact)].format(fact=fact, seat=named)


def _seat(number: int, situation: Situation) -> str:
    """Never by its number, which the log counts from 0 and the pages from 1."""
    if not situation.begun:
        return f"the {ORDINALS[number]} seat"
    return f"the seat of the {listed(situation.seats[number].animals)}"
