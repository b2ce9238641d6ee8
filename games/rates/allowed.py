"""The rates. They stop abuse, and leave room for a script that plays whole games flat out."""

from dataclasses import dataclass

_MINUTE, _HOUR = 60, 3600


@dataclass(frozen=True)
class Rate:
    what: str
    most: int
    seconds: int
    batch: int = 1
    """A process reports this many at a time, and so can let that many more through."""


REQUESTS = Rate("requests", 30_000, _MINUTE, batch=200)
ANONYMOUS_REQUESTS = Rate("requests without an account", 3_000, _MINUTE, batch=50)
WRONG_TOKENS = Rate("requests with a missing or wrong token", 300, _MINUTE, batch=10)
HISTORIES = Rate("readings of a history", 6_000, 10 * _MINUTE, batch=50)
HINTS = Rate("hints", 3_000, 10 * _MINUTE, batch=10)
PICTURES = Rate("pictures", 2_000, 10 * _MINUTE, batch=10)
AUDITS = Rate("new audits", 200, 10 * _MINUTE)
ACCOUNT_EXPORTS = Rate("exports of an account", 20, _HOUR)
NEW_GAMES = Rate("new games", 5_000, _HOUR)
SIGN_INS = Rate("tries to sign in", 60, _HOUR)
PASSWORD_TRIES = Rate("tries of a password", 10, 15 * _MINUTE)
