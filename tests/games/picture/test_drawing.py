from xml.etree import ElementTree

from engine.board import STORED_NAME, corner_of
from engine.names import Animal
from engine.state import Stack
from games.picture import marks
from games.picture.drawing import board_sheet, board_svg
from games.picture.layout import HALF_HEIGHT, Layout
from games.picture.looks import ANIMALS, ELEMENTS
from tests.engine.positions import new_game, position

from .boards import overcrowded, scene_of

RING = {"B2", "B3", "B4", "C2", "C5", "D1", "D5", "E2", "E5", "F2", "F3", "F4"}


def words(svg):
    return [node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")]


def on(state, name, changed=()):
    """The SVG of each piece whose origin lies within a hex."""
    layout = Layout.of(state)
    x, y = layout.centre(name)
    return [
        piece.svg
        for piece in board_sheet(state, changed).pieces
        if abs(piece.x - x) < layout.half_side and abs(piece.y - y) < HALF_HEIGHT
    ]


def contested():
    """On D2 the birds are few but dominant, and the mammals endangered."""
    disks = {"D2e": "seed"}
    return position("birds: dominate", mammals={"D2": 12}, birds={"D2": 1}, elements=disks).state


def test_a_tile_shows_its_name_terrain_points_and_counts():
    drawn = f"<g>{''.join(on(contested(), 'D2'))}</g>"
    assert words(drawn) == ["wetland", "8·4·2·1", "D2", "1", "12"]


def test_the_dominant_animal_is_crowned_and_the_endangered_one_hollow():
    *_, birds, mammals = on(contested(), "D2")
    assert marks.chip(Animal.BIRDS, 1) in birds
    assert marks.chip(Animal.MAMMALS, 12, endangered=True) in mammals
    assert marks.crown() in birds and marks.crown() not in mammals
    assert marks.hollow() in mammals and marks.hollow() not in birds


def test_hibernating_species_are_marked():
    state = contested()
    state.tiles["D2"].hibernating[Animal.MAMMALS] = 5
    *_, birds, mammals = on(state, "D2")
    assert marks.sleep() in mammals and marks.sleep() not in birds


def test_empty_hexes_are_shown_next_to_earth_while_a_tile_is_left():
    state = new_game().state
    assert set(Layout.of(state).hexes) == {*state.tiles, *RING}
    assert set(words(board_svg(state))) >= RING
    state.stacks = [Stack(None, 0)] * 3
    assert not RING & set(words(board_svg(state)))


def test_only_what_changed_is_marked():
    state = contested()
    new, gone = corner_of("D2", "e"), corner_of("D2", "w")
    frame = marks.frame(Layout.of(state).half_side, HALF_HEIGHT)
    assert frame in on(state, "D2", {"D2"}) and frame not in on(state, "D3", {"D2"})
    plain, marked = board_svg(state), board_svg(state, {new, gone})
    assert marked.count(marks.burst()) == plain.count(marks.burst()) + 1
    assert marked.count(marks.cross()) == plain.count(marks.cross()) + 1


def test_the_legend_gives_scores_and_whose_last_move_the_changes_follow():
    state = position("birds: dominate", vp={"birds": 17}).state
    legend = words(board_svg(state, since=Animal.BIRDS))
    assert {"birds 17", "mammals 0", "changed since the birds last moved", "nw"} <= set(legend)


def test_every_animal_and_element_has_a_glyph_of_its_own():
    looks = [*ANIMALS.values(), *ELEMENTS.values()]
    assert len({look.glyph("black") for look in looks}) == 12


def test_an_interactive_board_names_each_hex_and_corner_as_a_move_does():
    state = new_game().state
    nodes = ElementTree.fromstring(board_svg(state, interactive=True)).iterfind(".//*[@data-name]")
    names = [node.get("data-name") for node in nodes]
    assert {name for name in names if len(name) == 2} == {*state.tiles, *RING}
    corners = [name for name in names if len(name) > 2]
    assert len({STORED_NAME[name] for name in corners}) == len(corners) == 54
    assert sum(name[:2] in state.tiles for name in corners) == 24
    assert "data-name" not in board_svg(state)


def test_the_svg_needs_no_style_script_or_other_file():
    svg = overcrowded().svg(interactive=True)
    assert not [word for word in ("style", "script", "href", "url(") if word in svg]


def test_a_finished_game_marks_no_change():
    scene = scene_of("06", None)
    assert scene.state.winner and not scene.changed and scene.since is None
