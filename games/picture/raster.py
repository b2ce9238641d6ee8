"""A sheet as a small PNG. No font of the machine is used."""

from functools import lru_cache
from io import BytesIO

import resvg_py
from font_source_sans_pro import font_files_ttf
from PIL import Image

from .shapes import PAPER
from .sheet import WIDTH, Sheet, document

_COLOURS = 64


def png_of(sheet: Sheet) -> bytes:
    image = Image.new("RGB", (WIDTH, sheet.height), PAPER)
    for piece in sheet.pieces:
        stamp = _stamp(piece.svg, *piece.reach)
        image.paste(stamp, (piece.x - stamp.width // 2, piece.y - stamp.height // 2), stamp)
    png = BytesIO()
    image.quantize(_COLOURS, Image.Quantize.FASTOCTREE).save(png, "PNG")
    return png.getvalue()


def rendered(svg: str) -> Image.Image:
    # resvg leaves out all text, and says nothing, if it has no font of the family named.
    font = font_files_ttf["SourceSansProSemibold"]
    png = resvg_py.svg_to_bytes(svg, skip_system_fonts=True, font_files=[font])
    return Image.open(BytesIO(png)).convert("RGBA")


# Rendering is most of the cost, and all boards of all games are made of much the same pieces.
@lru_cache(maxsize=512)
def _stamp(svg: str, across: int, down: int) -> Image.Image:
    return rendered(document((-across, -down, 2 * across, 2 * down), svg))
