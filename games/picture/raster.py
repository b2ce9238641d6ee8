"""SVG to a small PNG, the same on every machine."""

from io import BytesIO

import resvg_py
from font_source_sans_pro import font_files_ttf
from PIL import Image

_COLOURS = 128


def png_of(svg: str) -> bytes:
    # resvg leaves out all text, and says nothing, if it has no font of the family named.
    drawn = resvg_py.svg_to_bytes(
        svg, skip_system_fonts=True, font_files=[font_files_ttf["SourceSansProSemibold"]]
    )
    image = Image.open(BytesIO(drawn)).convert("RGB")
    png = BytesIO()
    image.quantize(_COLOURS, Image.Quantize.FASTOCTREE).save(png, "PNG")
    return png.getvalue()
