"""All the doors at one size, in a process of its own."""

import re
from dataclasses import dataclass, field

from ..hosting import enter, installed
from ..measuring import settle

# The seeded people are invited, and talk, far faster than real ones.
_RATES = ("INVITATIONS_SENT", "INVITATIONS_RECEIVED", "TALK", "UNDOS")
SECRET = "a-long-enough-name:and-a-long-enough-secret"
_SETTINGS = {
    **{f"GLACIERPOST_RATE_{name}": "100000" for name in _RATES},
    "ANYMAIL_WEBHOOK_SECRET": SECRET,
    "GLACIERPOST_METRICS_TOKEN": "m" * 40,
    # So the name of a hook is not looked up. No hook is ever called.
    "GLACIERPOST_PRIVATE_HOOKS": "yes",
}


@dataclass
class Walk:
    events: int
    bare: float = 0
    readings: dict = field(default_factory=dict)
    failures: dict = field(default_factory=dict)
    untimed: dict = field(default_factory=dict)


def walk(scale, *, seed=1, only="", samples=3, profile=False):
    with installed() as installation:
        installation.settings |= _SETTINGS
        enter(installation, f"{__package__}.settings")
        from . import mails, routes, shell
        from .club import Club
        from .timing import Timer

        def wanted(named):
            return {name: each for name, each in named.items() if re.search(only, name)}

        club, timer = Club(scale, seed), Timer(samples, profile=profile)
        done = Walk(club.events, untimed=wanted(shell.UNTIMED))
        unknown = [*routes.unknown(), *mails.unknown(), *shell.unknown()]
        done.failures = dict.fromkeys(unknown, "the benchmark does not know how to call it")

        def take(doors, read):
            for name, door in wanted(doors).items():
                try:
                    done.readings[name] = read(door)
                except Exception as failure:
                    done.failures[name] = f"{type(failure).__name__}: {failure}"

        take(shell.DOORS, shell.Shell(installation, club, timer).read)
        club.add_old_results()
        settle()
        take(routes.DOORS | mails.DOORS, lambda door: timer.read(door, club))
        done.bare = timer.usual_bare
        return done
