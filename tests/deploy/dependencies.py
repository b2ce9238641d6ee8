"""An operator has only the runtime dependencies, while the tests' Python has many more."""

import sys
import tomllib
from importlib.metadata import packages_distributions, requires

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.end_to_end.harness.installation import CHECKOUT

# Not by None in sys.modules, where psycopg would take numpy to be loaded.
_HIDING = """
import sys
from importlib.machinery import PathFinder

class Hiding(PathFinder):
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        return None if name in {hidden} else super().find_spec(name, path, target)

sys.meta_path[sys.meta_path.index(PathFinder)] = Hiding
"""


def hide_the_others(folder):
    """With this folder on its path, Python can import no other package."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    kept = {project["name"], *_needed_by(project["dependencies"], extras=set())}
    hidden = [
        module
        for module, owners in packages_distributions().items()
        if kept.isdisjoint(map(canonicalize_name, owners))
        and module not in sys.stdlib_module_names
        and not (CHECKOUT / module).exists()
    ]
    assert "pytest" in hidden
    folder.mkdir()
    (folder / "sitecustomize.py").write_text(_HIDING.format(hidden=hidden))
    return folder


def _needed_by(lines, extras):
    for need in map(Requirement, lines):
        if not need.marker or any(need.marker.evaluate({"extra": e}) for e in {"", *extras}):
            yield canonicalize_name(need.name)
            yield from _needed_by(requires(need.name) or [], need.extras)
