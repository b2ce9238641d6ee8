"""How long to search, and from which seed. `make fuzz` changes both."""

import os
import signal
from contextlib import contextmanager

from hypothesis import HealthCheck, Phase, given, seed, settings

EFFORT = int(os.environ.get("FUZZ_EFFORT", "1"))
SEED = int(os.environ.get("FUZZ_SEED", "0"))
# Of this process's own CPU time, so a loaded machine makes no hang.
HANG_SECONDS = 10


class Hang(BaseException):
    """Not an Exception, which a reader might turn into a refusal."""


def fuzzed(examples, **strategies):
    search = settings(
        max_examples=examples * EFFORT,
        deadline=None,
        database=None,
        derandomize=False,
        # Damage is small as it is, and shrinking a hang would take hours.
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    return lambda test: seed(SEED)(search(given(**strategies)(test)))


@contextmanager
def no_hang():
    def give_up(*_):
        raise Hang

    before = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
    try:
        yield
    except Hang as hang:
        raise AssertionError(f"still at work after {HANG_SECONDS} s of CPU") from hang
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
