"""The picture taken apart, for a page that lays the parts out itself."""

from functools import cache

from engine.names import Animal, Element

from . import marks
from .drawing import board_sheet
from .layout import Layout
from .legend import KEY_HEIGHT, key
from .scene import Scene
from .shapes import PAPER, tag
from .sheet import WIDTH, Sheet, document


def earth_svg(scene: Scene, *, interactive: bool) -> str:
    """The board without its legend."""
    whole = board_sheet(scene.state, scene.changed, interactive=interactive)
    height = Layout.of(scene.state).height
    return Sheet(whole.title, height, tuple(one for one in whole.pieces if one.y < height)).svg()


def key_svg(scene: Scene) -> str:
    paper = tag("rect", width=WIDTH, height=KEY_HEIGHT, fill=PAPER)
    title = tag("title", "What the marks on the board mean")
    return document((0, 0, WIDTH, KEY_HEIGHT), title, paper, key(scene.since))


@cache
def icon_svg(name: Animal | Element) -> str:
    mark, reach = (marks.badge(name), 21) if isinstance(name, Animal) else (marks.disk(name), 17)
    return document((-reach, -reach, 2 * reach, 2 * reach), tag("title", name), mark)
