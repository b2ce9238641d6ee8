"""Reads what an operator sets. An error never repeats a URL, which may hold a password."""

import math
import os
from collections.abc import Collection
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.validators import validate_email
from environ import Env

_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def seconds(name: str, default: float) -> float:
    try:
        value = float(text(name, str(default)))
    except ValueError:
        value = math.nan
    if not 0 < value <= 86400:
        raise ImproperlyConfigured(f"{name} must be a number of seconds, above 0 and up to 86400.")
    return value


def site_url(default: str) -> str:
    form = "https://games.example.org, with no path"
    url = _url("GLACIERPOST_URL", {"http", "https"}, form)
    if url is None:
        return default
    if not url.hostname or url.username or url.path.strip("/") or url.query or url.fragment:
        raise _malformed("GLACIERPOST_URL", form)
    return f"{url.scheme}://{url.netloc.lower()}"


def service_address() -> str:
    address = text("GLACIERPOST_ADDRESS", "play@glacierpost.localhost").lower()
    try:
        validate_email(address)
        address.encode("ascii")
    except (ValidationError, UnicodeError):
        raise _malformed("GLACIERPOST_ADDRESS", "play@games.example.org") from None
    return address


def database(default: Path) -> dict[str, Any]:
    form = "postgresql://user:password@host:5432/name"
    url = _url("DATABASE_URL", {"postgres", "postgresql", "sqlite"}, form)
    if url is None:
        return {"ENGINE": "django.db.backends.sqlite3", "NAME": default}
    config: dict[str, Any] = Env.db_url_config(text("DATABASE_URL"))
    if config.get("NAME", "") in {"", ":memory:"}:
        raise _malformed("DATABASE_URL", f"{form}, with the database's name")
    return config


def redis_url() -> str:
    form = "redis://host:6379/0"
    url = _url("REDIS_URL", {"redis", "rediss"}, form)
    if url is None:
        return ""
    if not url.hostname or not (url.path.strip("/") or "0").isdecimal():
        raise _malformed("REDIS_URL", form)
    return url.geturl()


def outgoing_mail() -> dict[str, Any]:
    """Django's EMAIL_ settings, or none of them if no mail server is named."""
    form = "smtp://host:port or smtp+tls://user:password@host"
    url = _url("EMAIL_URL", _SMTP_PORTS, form)
    if url is None:
        return {}
    if not url.hostname or url.path.strip("/"):
        raise _malformed("EMAIL_URL", form)
    # django-environ leaves out the port, and smtplib would then try STARTTLS on port 25.
    return {**Env.email_url_config(url.geturl()), "EMAIL_PORT": url.port or _SMTP_PORTS[url.scheme]}


def _url(name: str, schemes: Collection[str], form: str) -> SplitResult | None:
    if not text(name):
        return None
    try:
        url = urlsplit(text(name))
        if url.scheme in schemes and url.port != 0 and "://" in text(name):
            return url
    except ValueError:
        pass
    raise _malformed(name, form)


def _malformed(name: str, form: str) -> ImproperlyConfigured:
    hint = " Percent-encode any / ? or # in a password." if "password" in form else ""
    return ImproperlyConfigured(f"{name} must look like {form}.{hint}")
