import re
import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest

from .harness.installation import CHECKOUT
from .harness.waiting import until


def run(*command, cwd=None):
    subprocess.run(command, cwd=cwd, check=True)


def from_a_wheel(source):
    run(sys.executable, "-m", "build", "--no-isolation", cwd=source)
    return next(source.glob("dist/*.whl"))


def from_a_git_url(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run("git", "init", "--quiet", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", *author, "commit", "--quiet", "--no-gpg-sign", "--message=All", cwd=source)
    return f"git+{source.as_uri()}"


def copy_of_the_checkout(folder):
    unwanted = shutil.ignore_patterns(".*", "__pycache__", "tests", "data", "dist", "venv")
    shutil.copytree(CHECKOUT, folder, ignore=unwanted)
    shutil.copy(CHECKOUT / ".gitignore", folder)
    return folder


def environment_with_only_our_dependencies(folder):
    venv.create(folder, symlinks=True)
    # Python does not follow the .pth files of a folder named in one, so the checkout stays unseen.
    packages = next(folder.glob("lib/python*/site-packages"))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin"


@pytest.mark.parametrize("package", [from_a_wheel, from_a_git_url])
def test_the_installed_demo_serves_an_inbox_with_a_prompt(installation, tmp_path, package):
    source = copy_of_the_checkout(tmp_path / "source")
    programs = environment_with_only_our_dependencies(tmp_path / "environment")
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"]
    run(programs / "python", "-m", "pip", "install", "--no-compile", *offline, package(source))
    shutil.rmtree(source)
    installation.program = [programs / "glacierpost"]

    server = installation.start("demo")

    inbox = re.findall(rf"{server.url}/\S+", server.output)[-1]
    browser = server.client()
    until(lambda: "Your move" in browser.get(inbox).text, "a prompt in the inbox")
    for asset in re.findall(r'"(/static/[^"]+)"', browser.get(inbox).text):
        assert browser.get(server.url + asset).ok
    assert "Dominance cards" in browser.get(f"{server.url}/rules").text
    assert server.stop() == 0
