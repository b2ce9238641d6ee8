"""Sections as text for a terminal."""

from collections.abc import Iterable

from engine.briefing.sections import Item, Line, Offer, Section


def plain_text(sections: Iterable[Section]) -> str:
    """Each title in capitals, then a line each, with a blank line between sections."""
    return "\n\n".join(
        "\n".join([section.title.upper(), *map(_text, section.lines)]) for section in sections
    )


def _text(line: Line) -> str:
    if isinstance(line, Offer):
        return f'{line.lead} "{line.move}" {line.effect}'.lstrip()
    return f"{line.label}: {line.text}" if isinstance(line, Item) else line
