"""Board pictures put together from kept pieces, against rendering each one's SVG whole."""

from statistics import median

from games.picture.raster import encoded, rendered
from tests.games.picture.boards import scene_of

from .measuring import report, seconds

AT_LEAST = 2


def whole(scene):
    return encoded(rendered(scene.svg()).convert("RGB"))


def main():
    scenes = [scene_of("06", moves) for moves in range(0, 277, 7)]
    times = [(seconds(scene.png)[0], seconds(whole, scene)[0]) for scene in scenes]
    ours, theirs = map(median, zip(*times, strict=True))
    report(
        f"A board as a PNG ({len(scenes)} positions of a six-animal game)",
        {"from pieces": f"{ours * 1000:.0f} ms", "the whole SVG": f"{theirs * 1000:.0f} ms"},
        f"{theirs / ours:.1f} times as fast; the target is at least {AT_LEAST}",
        met=theirs / ours >= AT_LEAST,
    )


if __name__ == "__main__":
    main()
