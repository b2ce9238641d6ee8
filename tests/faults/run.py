"""One run: play, break, let the service catch up, and check."""

import threading
import time
from collections import Counter
from dataclasses import dataclass
from random import Random

from . import aftermath, checks, tally
from .players.by_hook import hooks_of
from .players.club import Club, answer_by_api, asked_in, seats_at
from .records import Records
from .schedule import KINDS, MAILBOX_KINDS, Blow, rounds
from .stage.deployment import in_parts, on_a_mailbox, start_together
from .stage.process import PATIENCE
from .striking import MailboxStriker, PartsStriker

_LAST_PAIR = ["last-0@example.org", "last-1@example.org"]


@dataclass
class Outcome:
    struck: list
    counts: dict
    breaches: dict
    shortfalls: list
    # The game whose last prompt only the sweep can send.
    last_game: str
    seconds: float


def run(folder, *, seed, faults, tables, sweep=True, mailbox=False):
    begun, records, random = time.monotonic(), Records(), Random(seed)
    people = [each for number in range(tables) for each in seats_at(number) if each]
    kinds = [kind for kind in KINDS if sweep or kind is not Blow.KILL_BEAT]
    kinds = MAILBOX_KINDS if mailbox else kinds
    with on_a_mailbox(folder) if mailbox else in_parts(folder, sweep=sweep) as deployment:
        club = Club(deployment, deployment.enrol([*people, *_LAST_PAIR]), records)
        start_together(deployment.parts)
        hooked = [*(each for each in people if each.startswith("api")), *_LAST_PAIR]
        with club.open(), hooks_of(hooked, club.api, records, Random(seed)):
            last_game = club.api.create_game(_LAST_PAIR, random)
            club.api.join(_LAST_PAIR[1], last_game)
            club.play(tables, seed)
            # Without the sweep the games may all come to a halt, so little is waited for.
            patience = PATIENCE / 3 if sweep else 3
            striker_class = MailboxStriker if mailbox else PartsStriker
            striker = striker_class(deployment, club, threading.Event(), patience)
            _break_things(striker, records, rounds(seed, faults, kinds))
            club.stop_playing()
            if not mailbox:
                _lose_a_wake_up(deployment, club.api, last_game, random)
            unsettled = aftermath.settle(deployment.database, lambda: club.invite_somebody(random))
            if mailbox and not deployment.mailbox.is_private_mail_unread():
                records.surprises.append("The owner's private mail was touched")
            club.sort_mail()
            records.surprises += [f"{p.name} died" for p in deployment.parts if p.has_died]
            after = aftermath.gather(deployment, club.api, records, unsettled)
    counts = tally.tally(records, after)
    breaches, shortfalls = checks.breaches(records, after), tally.shortfalls(counts, faults)
    seconds = time.monotonic() - begun
    return Outcome(striker.struck, counts, breaches, shortfalls, last_game, seconds)


def _break_things(striker, records, planned):
    """The faults keep pace with the play, so that a slow machine only takes longer."""

    def has_played_enough():
        moves = Counter(move.channel for move in records.moves)
        needed = tally.least("moves by mail", len(striker.struck) + 2)
        return min(moves["mail"], moves["api"]) >= needed

    for faults in planned:
        striker.wait_for(has_played_enough)
        if records.surprises:
            return
        print(f"{len(striker.struck):4} faults, {len(records.moves)} moves; now:", end=" ")
        print("; ".join(fault.kind for fault in faults), flush=True)
        striker.strike_together(faults)
    striker.wait_for(has_played_enough)


def _lose_a_wake_up(deployment, api, game, random):
    """The last move is made with no worker and no Redis, and nothing comes after to wake one."""
    for each in (*deployment.workers, deployment.redis):
        each.stop()
    state = api.get(_LAST_PAIR[0], f"/games/{game}")
    answer_by_api(api, asked_in(state, _LAST_PAIR), state, random)
    deployment.redis.start()
    start_together(deployment.workers)
