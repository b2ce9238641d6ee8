"""A section's lines. A page has hundreds, for which a template of their own would be too slow."""

from collections.abc import Iterable
from html import escape
from urllib.parse import quote

from django.utils.safestring import SafeString

from engine.briefing.sections import Item, Line, Offer


def as_html(lines: Iterable[Line]) -> SafeString:
    return SafeString("\n".join(map(_html, lines)))


def _html(line: Line) -> str:
    """An offer is a link that fills the box for a move."""
    if isinstance(line, Item):
        return f'<p class="item"><b>{escape(line.label)}:</b> {escape(line.text)}</p>'
    if isinstance(line, Offer):
        move, lead = escape(line.move), line.lead and f"<span>{escape(line.lead)}</span> "
        return (
            f'<a class="offer" href="?move={quote(line.move, safe="")}#move" data-box="move-box" '
            f'data-text="{move}">{lead}<code>{move}</code> <span>{escape(line.effect)}</span></a>'
        )
    return f"<p>{escape(line)}</p>"
