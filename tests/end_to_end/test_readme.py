"""Each shell example of the README, with only its hosts, ports and file names changed."""

import json
import re
import shlex
import shutil

import pytest

from tests.mail_servers import USER

from .harness.installation import CHECKOUT
from .harness.waiting import PATIENCE, until

README = (CHECKOUT / "README.md").read_text()
# A new example stops this module from loading until it has a name, and a test.
MAKE, CREATE, MOVE, VERIFY, HOST = re.findall(r"```sh\n([^`]*)```", README)
LOG_IN = CREATE.partition("\n\n")[0]

needs_curl = pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")


@pytest.fixture
def clone(installation):
    """The installation's folder as `make` leaves a clone. Its program is a shell."""
    shutil.copy2(CHECKOUT / "Makefile", installation.folder)
    command = installation.folder / ".venv/bin/glacierpost"
    command.parent.mkdir(parents=True)
    command.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, installation.program))} "$@"\n')
    command.chmod(0o755)
    installation.settings |= {"HOME": str(installation.folder), "no_proxy": "*"}
    return installation


def typed(clone, script):
    clone.program = ["bash", "-ec"]
    result = clone.run(script)
    assert result.returncode == 0, result
    return result.stdout


def started(clone, script):
    """The script's last command is a server, and finds its ports in `$@`."""
    clone.program = ["bash", "-ec", script]
    return clone.start()


def with_a_game_created(clone):
    server = clone.start()

    def api(script):
        return typed(clone, script.replace("http://127.0.0.1:8000", server.url))

    game = json.loads(api(CREATE))
    known = f"{LOG_IN}\nGAME={game['id']} DECISION={game['decision']['number']}\n"
    return lambda script: api(known + script)


def test_it_links_to_every_page_of_the_docs_and_to_no_other():
    pages = {f"docs/{page.name}" for page in CHECKOUT.glob("docs/*.md")}
    assert set(re.findall(r"\((docs/[^)#]+\.md)", README)) == pages


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
def test_make_run_prints_an_inbox_with_a_prompt(clone):
    run, test = (line.partition("#")[0].strip() for line in MAKE.splitlines())
    installed = "VENV=.venv --old-file=.venv/.run --old-file=.venv/.dev"
    server = started(clone, f'exec {run} {installed} ARGS="$*"')
    inbox = re.findall(rf"{server.url}/\S+", server.output)[-1]
    until(lambda: "Your move" in server.client().get(inbox).text, "a prompt in the inbox")
    assert "-m pytest" in typed(clone, f"{test} {installed} --dry-run")


@needs_curl
def test_curl_makes_a_move_and_its_export_verifies(clone):
    at_the_game = with_a_game_created(clone)
    assert json.loads(at_the_game(MOVE))["position"]["spaces"]["domination 1"] == "insects"

    at_the_game("api http://127.0.0.1:8000/api/v1/games/$GAME/export > EXPORT.json")
    assert "The game verifies." in typed(clone, VERIFY)


def test_a_mailbox_hosts_a_game(clone, mailbox):
    script = HOST.replace("me+play@", "host+play@").replace("me@example.org", USER)
    for name in ("EMAIL_URL", "IMAP_URL"):
        script = re.sub(f"{name}='.*'", f"{name}='{clone.settings.pop(name)}'", script)
    del clone.settings["GLACIERPOST_ADDRESS"]
    *before, serve = script.splitlines()
    started(clone, "\n".join([*before, f'exec {serve} "$@"']))

    def next_mail(subject):
        while subject not in (mail := mailbox.arrivals.get(timeout=PATIENCE)).subject:
            pass
        return mail

    mailbox.put(next_mail("Welcome").reply("new First Frost\ninvite bot"))
    assert "First Frost" in next_mail("Your move").subject
