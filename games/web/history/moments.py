"""When and how a move was made."""

from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.log.lifecycle import Channel
from games.text import moment_in_words

_MOVERS = {
    Channel.BOT: "The bot",
    Channel.COPIED: "Copied from the earlier game",
    Channel.MAIL: "{name}, by mail",
    Channel.API: "{name}, through the API",
    Channel.WEB: "{name}, on the web",
    Channel.ORDER: "{name}, by an order",
}


def moment(at: str) -> SafeString:
    """An event's time, in the zone that the view has made current."""
    words = moment_in_words(datetime.fromisoformat(at), timezone.get_current_timezone_name())
    return format_html('<time datetime="{}">{}</time>', at, words)


def mover(move: Any) -> SafeString:
    who = _MOVERS[move.channel].format(name=move.name)
    return format_html("{} · {}", who, moment(move.at))
