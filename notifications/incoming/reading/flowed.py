"""Undo the soft line breaks of `format=flowed` (RFC 3676)."""

from collections.abc import Iterable, Iterator

_SIGNATURE_SEPARATOR = "-- "


def unwrap(rows: Iterable[str], *, delete_space: bool) -> Iterator[str]:
    """Join each row that ends in a space to the next. Quoted lines keep their marks."""
    pieces: list[str] = []
    open_depth = 0
    for row in rows:
        unquoted = row.lstrip(">")
        depth = len(row) - len(unquoted)
        text = unquoted.removeprefix(" ")  # Space-stuffing, section 4.4.
        is_separator = text == _SIGNATURE_SEPARATOR
        # Neither a change of depth (4.5) nor a signature (4.3) continues a paragraph.
        if pieces and (depth != open_depth or is_separator):
            yield _take(pieces, open_depth)
        open_depth = depth
        is_soft = text.endswith(" ") and not is_separator
        pieces.append(text[:-1] if is_soft and delete_space else text)
        if not is_soft:
            yield _take(pieces, depth)
    if pieces:
        yield _take(pieces, open_depth)


def _take(pieces: list[str], depth: int) -> str:
    line = ">" * depth + "".join(pieces)
    pieces.clear()
    return line
