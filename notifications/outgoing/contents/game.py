"""The body of a game's mail: what to do now, what happened, the board, and the footer."""

from engine.briefing import brief, decision_title, overview, standings
from engine.briefing.sections import Item, Line, Offer, Section
from games.log.seats import Status

from . import story, table
from .view import View

CREDIT = "Dominant Species is by Chad Jensen, published by GMT Games. Glacier Post is unofficial."


def body(view: View) -> list[Section]:
    situation = view.situation
    if not situation.begun:
        inviting = situation.status is Status.INVITING
        return [*(table.seating(view) if inviting else []), footer(view)]
    board = overview(situation.state, view.names)
    return [_now(view), story.since_last_move(view), *board, footer(view)]


def beginning(view: View) -> Section:
    animals = " and the ".join(view.animals)
    return Section("The game has begun", [f"You play the {animals}.", *table.setup(view)])


def footer(view: View | None) -> Section:
    lines: list[Line] = [
        Offer("status", "sends the latest again.", lead="Replying"),
        Offer("help", "lists the commands.", lead="Replying"),
    ]
    if view:
        head = view.hosted.situation
        lines.append(Item("The log so far", f"{head.seq}:{head.hash}"))
    return Section("Glacier Post", [*lines, CREDIT])


def _now(view: View) -> Section:
    state, asked = view.situation.state, view.situation.asked
    if view.decision:
        return brief(state)
    if asked is None:
        return standings(state, view.names)
    waiting = f"the {asked.animal} ({view.names[asked.animal]}): {decision_title(asked)}"
    return Section("Now", [f"The game waits for {waiting}. You get a mail when you are asked."])
