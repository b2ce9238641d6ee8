"""Runs benchmarks, each in a process of its own, and times them. Exits 1 if any misses."""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from .hosting import installed
from .measuring import EMPTY_DATABASE, seconds

BENCHMARKS = (
    "deciding",
    "forecasting",
    "reviewing",
    "folding",
    "doors",
    "serving",
    "scaling",
    "prompting",
    "fairness",
    "neighbours",
    "listening",
    "stepping",
    "memory",
    "moving",
    "drawing",
    "reading",
)
# Their targets are sizes, which a busy machine does not change, so they run side by side.
OF_SIZE = ("memory", "reading")
# These play hundreds of whole games, and take hours together.
MATCHES = ("days", "planning", "mails", "bot", "chances", "blunders")


def chosen():
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
    parser.add_argument("names", nargs="*", help="by default, all but the matches")
    parser.add_argument("--matches", action="store_true", help="by default, run the matches")
    given, known = parser.parse_args(), BENCHMARKS + MATCHES
    if unknown := set(given.names).difference(known):
        sys.exit(f"No benchmark is called {min(unknown)}. Choose from {', '.join(known)}.")
    return given.names or (MATCHES if given.matches else BENCHMARKS)


def run_one(name):
    return seconds(subprocess.run, [sys.executable, "-m", f"{__package__}.{name}"])


def run_all(names):
    together = [name for name in names if name in OF_SIZE]
    with installed() as empty, ThreadPoolExecutor(len(OF_SIZE)) as threads:
        empty.run("migrate").check_returncode()
        os.environ[EMPTY_DATABASE] = str(empty.data / "glacierpost.sqlite3")
        runs = {name: run_one(name) for name in names if name not in together}
        return runs | dict(zip(together, threads.map(run_one, together), strict=True))


def main(names):
    in_all, runs = seconds(run_all, names)
    print("\nHow long each took")
    for name, (took, run) in runs.items():
        print(f"  {name:<14}{took:>7.0f} s  {'MISSED or failed' if run.returncode else 'met'}")
    print(f"  {'in all':<14}{in_all:>7.0f} s")
    sys.exit(any(run.returncode for _, run in runs.values()))


if __name__ == "__main__":
    main(chosen())
