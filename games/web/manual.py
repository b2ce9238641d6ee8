"""The pages of the manual that players need, from the same Markdown as docs/."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from markdown_it import MarkdownIt

PAGES = ("rules", "notation")

# A wheel carries its own copies. A checkout has none, and reads the originals.
_PACKED = Path(__file__).with_name("docs")
_FOLDER = _PACKED if _PACKED.is_dir() else Path(__file__).parents[2] / "docs"


@dataclass(frozen=True)
class Chapter:
    title: str
    sections: dict[str, str]
    """Each heading by its anchor."""
    html: SafeString


@cache
def chapter(name: str) -> Chapter:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse((_FOLDER / f"{name}.md").read_text("utf-8"))
    (_, title, _), body = tokens[:3], tokens[3:]
    sections = {}
    for token, following in pairwise(body):
        if token.type == "heading_open":
            token.attrSet("id", slugify(following.content))
            if token.tag == "h2":
                sections[slugify(following.content)] = following.content
    html = markdown.renderer.render(body, markdown.options, {})
    for page in PAGES:
        html = html.replace(f'href="{page}.md', f'href="{reverse(page)}')
        html = html.replace(f">{page}.md</a>", f">the {page}</a>")
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table>')
    return Chapter(title.content, sections, mark_safe(html.replace("</table>", "</table></div>")))
