import json
import re
import shutil
import subprocess

import pytest

from .harness.installation import CHECKOUT

README = (CHECKOUT / "README.md").read_text()
TOKEN_COMMAND = "$(.venv/bin/glacierpost token you@example.org)"


def test_the_readme_links_to_every_page_of_the_docs_and_to_no_other():
    pages = {f"docs/{page.name}" for page in CHECKOUT.glob("docs/*.md")}
    assert set(re.findall(r"\((docs/[^)#]+\.md)", README)) == pages


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_readmes_curl_example_makes_a_move(installation):
    server = installation.start()
    token = installation.token("you@example.org")
    create, move = re.findall(r"```sh\n([^`]*/api/v1[^`]*)```", README)
    log_in = create.partition("\n\n")[0]

    def shell(script):
        script = script.replace(TOKEN_COMMAND, token).replace("http://127.0.0.1:8000", server.url)
        return json.loads(subprocess.check_output(f"export no_proxy='*'\n{script}", shell=True))

    game = shell(create)
    moved = shell(f"{log_in}\nGAME={game['id']} DECISION={game['decision']['number']}\n{move}")

    assert moved["position"]["spaces"]["domination 1"] == "insects"
