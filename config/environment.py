"""Reads what an operator sets. An error never repeats a URL, which may hold a password."""

import math
import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.validators import validate_email
from environ import Env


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


def switch(name: str) -> bool:
    word = text(name, "no").lower()
    if word not in {"yes", "true", "on", "1", "no", "false", "off", "0"}:
        raise ImproperlyConfigured(f"{name} must be yes or no.")
    return word in {"yes", "true", "on", "1"}


def token(name: str) -> str:
    if text(name) and not re.fullmatch(r"[!-~]{16,}", text(name)):
        raise malformed(name, "16 or more random ASCII characters, with no space")
    return text(name)


def proxies(default: int) -> int:
    count = text("GLACIERPOST_PROXIES", str(default))
    if count not in set("0123456789"):
        raise ImproperlyConfigured("GLACIERPOST_PROXIES must be a number from 0 to 9.")
    return int(count)


def site_url(default: str) -> str:
    form = "https://games.example.org, with no path"
    url = checked_url("GLACIERPOST_URL", {"http", "https"}, form)
    if url is None:
        return default
    if not url.hostname or url.username or url.path.strip("/") or url.query or url.fragment:
        raise malformed("GLACIERPOST_URL", form)
    return f"{url.scheme}://{url.netloc.lower()}"


def service_address() -> str:
    address = text("GLACIERPOST_ADDRESS", "play@glacierpost.localhost").lower()
    try:
        validate_email(address)
        address.encode("ascii")
    except (ValidationError, UnicodeError):
        raise malformed("GLACIERPOST_ADDRESS", "play@games.example.org") from None
    return address


def database(default: Path) -> dict[str, Any]:
    form = "postgresql://user:password@host:5432/name"
    url = checked_url("DATABASE_URL", {"postgres", "postgresql", "sqlite"}, form)
    if url is None:
        return {"ENGINE": "django.db.backends.sqlite3", "NAME": default}
    config: dict[str, Any] = Env.db_url_config(text("DATABASE_URL"))
    if config.get("NAME", "") in {"", ":memory:"}:
        raise malformed("DATABASE_URL", f"{form}, with the database's name")
    return config


def redis_url() -> str:
    form = "redis://host:6379/0"
    url = checked_url("REDIS_URL", {"redis", "rediss"}, form)
    if url is None:
        return ""
    if not url.hostname or not (url.path.strip("/") or "0").isdecimal():
        raise malformed("REDIS_URL", form)
    return url.geturl()


def checked_url(name: str, schemes: Collection[str], form: str) -> SplitResult | None:
    if not text(name):
        return None
    try:
        url = urlsplit(text(name))
        if url.scheme in schemes and url.port != 0 and "://" in text(name):
            return url
    except ValueError:
        pass
    raise malformed(name, form)


def malformed(name: str, form: str) -> ImproperlyConfigured:
    hint = " Percent-encode any / ? or # in a password." if "password" in form else ""
    return ImproperlyConfigured(f"{name} must look like {form}.{hint}")
