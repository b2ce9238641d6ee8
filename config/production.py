"""What GLACIERPOST_PRODUCTION refuses. No line repeats a password or a key."""

import re
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

from .environment import text

# As `check --deploy` has them.
_KEY_LENGTH, _KEY_VARIETY = 50, 5
# RFC 2606 keeps these for documentation.
_EXAMPLE_HOST = re.compile(r"(^|\.)(example(\.com|\.net|\.org)?|invalid)\.?$")
_EXAMPLE_SECRET = re.compile(r".*change.?me.*|django-insecure.*|password|secret|random", re.I)
_LOOPBACK = {"localhost", "127.0.0.1", "::1"}
_ENCRYPTED = {"smtp": "smtp+tls://", "imap": "imaps://"}
_SERVERS = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "IMAP_URL")


def refuse_unsafe(site_url: str, address: str, proxies: int) -> None:
    """Call this last, once every setting is known to be well formed."""
    faults = [*_site(site_url, proxies), *_secrets(), *_mail(address), *_servers()]
    if faults:
        raise ImproperlyConfigured("\n".join(f"Unsafe in production: {f}" for f in faults))


def _site(site_url: str, proxies: int) -> Iterator[str]:
    site = urlsplit(site_url)
    if site.scheme != "https":
        yield "GLACIERPOST_URL must begin with https://, since links and requests carry tokens."
    elif _EXAMPLE_HOST.search(site.hostname or ""):
        yield "GLACIERPOST_URL names an example's host. Give the one that players will visit."
    if not proxies:
        yield "GLACIERPOST_PROXIES must be 1 or more, since only a proxy can serve HTTPS."


def _secrets() -> Iterator[str]:
    key = text("GLACIERPOST_SECRET_KEY")
    if len(key) < _KEY_LENGTH or len(set(key)) < _KEY_VARIETY or _EXAMPLE_SECRET.fullmatch(key):
        yield (
            f"GLACIERPOST_SECRET_KEY must be {_KEY_LENGTH} or more random characters. "
            "`openssl rand -hex 32` makes one."
        )
    if _EXAMPLE_SECRET.fullmatch(text("ANYMAIL_WEBHOOK_SECRET").partition(":")[2]):
        yield "ANYMAIL_WEBHOOK_SECRET is an example's, so anybody could post mail."


def _mail(address: str) -> Iterator[str]:
    if not text("EMAIL_URL"):
        yield "EMAIL_URL must be set, or mail goes to the local inbox and reaches nobody."
    domain = address.rpartition("@")[2]
    if _EXAMPLE_HOST.search(domain) or domain.rpartition(".")[2] == "localhost":
        yield "GLACIERPOST_ADDRESS must be an address of yours, or no reply can arrive."


def _servers() -> Iterator[str]:
    if not text("DATABASE_URL"):
        yield "DATABASE_URL must be set, or a part could begin an empty database of its own."
    for name in _SERVERS:
        url = urlsplit(text(name))
        if _EXAMPLE_HOST.search(url.hostname or ""):
            yield f"{name} names an example's host."
        elif _EXAMPLE_SECRET.fullmatch(unquote(url.password or "")):
            yield f"{name} has an example's password."
        elif url.password and url.scheme in _ENCRYPTED and url.hostname not in _LOOPBACK:
            yield f"{name} would send its password unencrypted. Use {_ENCRYPTED[url.scheme]}."
