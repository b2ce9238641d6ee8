"""The sample replies, with their placeholders filled in."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent / "replies"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
EXAMPLE_MOVES = ("place adaptation 1", "place migration 7")

PLAYER = "mira@example.org"
TOKEN = "abcdefghij234567klmn"
REPLY_TO = f"play+{TOKEN}@play.example.org"
PROMPT_ID = "<prompt-1@play.example.org>"


def load(name, *, sender=PLAYER, reply_to=REPLY_TO, in_reply_to=PROMPT_ID):
    raw = (FOLDER / name).read_bytes()
    for key, value in {"FROM": sender, "REPLY_TO": reply_to, "IN_REPLY_TO": in_reply_to}.items():
        raw = raw.replace(b"{{%b}}" % key.encode(), value.encode())
    return raw
