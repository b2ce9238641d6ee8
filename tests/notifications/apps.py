"""What mail apps do with a mail of ours."""

import re
import textwrap
from html import unescape
from urllib.parse import unquote, urlsplit

from tests.notifications.post import compose


def fields_of(link):
    """As RFC 6068 reads them: a plus is a plus."""
    url = urlsplit(link)
    pairs = (field.split("=") for field in url.query.split("&"))
    return {"to": unquote(url.path), **{name: unquote(value) for name, value in pairs}}


def choices(letter):
    return [link for link in letter.links if link.startswith("mailto:")]


def tapped(letter, link, typed=""):
    """A new mail, with no thread headers and the app's signature."""
    fields = fields_of(link)
    body = f"{fields['body']}{typed}\n\nSent from my phone"
    return compose(body, From=letter.to, To=fields["to"], Subject=fields["subject"])


def wrapped(text, width):
    rows = (
        textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False) or [""]
        for line in text.splitlines()
    )
    return "\n".join(row for lines in rows for row in lines)


def quoted(text):
    return "\n".join(f"> {line}" for line in text.splitlines())


def as_text(html, *, links=False, spans_break=False):
    body = html.partition("</head>")[2].replace("\n", "")
    if links:
        body = re.sub(r'<a href="([^"]*)"[^>]*>(.*?)</a>', r"\2\n&lt;\1&gt;", body)
    if spans_break:
        body = re.sub(r'<span style="display:block[^>]*>(.*?)</span>', r"\n\1\n", body)
    body = re.sub(r'<img[^>]*alt="([^"]*)"[^>]*>', r"[image: \1]", body)
    body = re.sub(r"</(p|h2|div)>", "\n", body)
    return unescape(re.sub(r"<[^>]*>", "", body)).strip()


def echoes(letter):
    """Each way in which the whole mail may come back, as a name, a subtype and a body."""
    texts = {
        "plain": letter.plain,
        "converted": as_text(letter.html),
        "converted with links": as_text(letter.html, links=True),
        "converted as laid out": as_text(letter.html, spans_break=True),
    }
    texts |= {f"{name}, cut": _below_first_line(text) for name, text in texts.items()}
    for name, text in texts.items():
        yield name, "plain", text
        yield f"{name}, quoted", "plain", quoted(wrapped(text, 72))
        yield f"{name}, quoted, then wrapped", "plain", wrapped(quoted(text), 72)
        for width in (20, 40, 76):
            yield f"{name}, {width} wide", "plain", wrapped(text, width)
    cut = re.sub(r"<div[^>]*><b .*above this line.</span></div>", "", letter.html)
    assert cut != letter.html
    for name, html in {"html": letter.html, "html, cut": cut}.items():
        yield name, "html", html
        yield f"{name}, quoted", "html", f"<blockquote>{html}</blockquote>"


def _below_first_line(text):
    return text.partition("above this line.\n")[2]
