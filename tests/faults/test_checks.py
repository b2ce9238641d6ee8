"""A sound run passes every check, and each kind of damage fails the one that is meant for it."""

import json
from dataclasses import replace

import pytest

from . import checks
from .records import Aftermath, Arrival, Job, Move, Records

ANN, BEN = "ann@example.org", "ben@example.org"


def moved(seq, seat, channel, move, decision="place", submission=None):
    data = {"number": seq - 1, "seat": seat, "channel": channel, "decision": decision}
    data |= {"move": move, "submission": submission or seq}
    return {"seq": seq, "kind": "moved", "hash": f"hash{seq}", "data": data}


@pytest.fixture
def records():
    prompt = Arrival("<p@us>", ANN, "play+a@us", "Your move: place", "12:hash12", "g", 12)
    moves = [
        Move("g", 1, "place domination", "mail"),
        Move("g", 3, "place glaciation 1", "api"),
        Move("g", 9, "take blight D3", "mail"),
    ]
    games = {"g": [ANN, BEN, None]}
    records = Records(games, moves, talk=["Hello"], replies=["<r@ann>"], arrivals=[prompt, prompt])
    records.hooked += [ANN, BEN]
    records.calls += [call(BEN, "a", 3), call(BEN, "a", 3), call(BEN, "z", 13), call(ANN, "b", 12)]
    return records


def call(who, id, decision):
    data = {"game": "g", "decision": decision, "said": None}
    return who, id, json.dumps({"type": "your_move", "data": data})


@pytest.fixture
def after(records):
    seats = [
        {"number": number, "animals": [animal], "joined": True}
        for number, animal in enumerate(["birds", "insects", "mammals"])
    ]
    events = [
        moved(2, 0, "mail", "place domination 1"),
        moved(4, 1, "api", "place glaciation 1"),
        moved(6, 2, "bot", "place domination 2"),
        moved(8, 1, "order", "take cold-snap", "take"),
        moved(10, 0, "mail", "take blight", "take"),
        moved(11, 0, "mail", "blight D3", "blight", submission=10),
        {"seq": 12, "kind": "asked", "hash": "hash12"},
    ]
    return Aftermath(
        games={"g": {"seats": seats, "decision": {"number": 12, "animal": "birds"}}},
        events={"g": events},
        spelled={
            records.moves[0]: "place domination 1",
            records.moves[2]: "take blight; blight D3",
        },
        game_ids=["g"],
        talk=["Hello"],
        incoming=[("<r@ann>", "acted"), ("<r@ann>", "repeated")],
        unsettled=[],
        audit_status=0,
        audit_output="Verified 1 game.",
    )


def log(after, *how):
    after.events["g"].append(moved(14, *how))


def arrive(records, **changes):
    records.arrivals.append(replace(records.arrivals[0], **changes))


def misdirect(records, **changes):
    records.arrivals = [replace(records.arrivals[0], **changes)]


DAMAGE = {
    checks.moves_are_logged_once: {
        "lost by mail": lambda r, a: a.events["g"].pop(0),
        "lost by API": lambda r, a: a.events["g"].pop(1),
        "altered": lambda r, a: a.events["g"][0]["data"].update(move="place migration 1"),
        "in another space": lambda r, a: a.events["g"][1]["data"].update(move="place glaciation 2"),
        "played again": lambda r, a: log(a, 0, "mail", "place domination 1"),
        "doubled": lambda r, a: log(a, 1, "api", "place glaciation 1", "place", 4),
    },
    checks.nobody_else_has_moved: {
        "the bot for a person": lambda r, a: log(a, 0, "bot", "pass"),
        "an order never given": lambda r, a: log(a, 0, "order", "pass"),
        "on the web": lambda r, a: log(a, 0, "web", "pass"),
    },
    checks.games_and_talk_are_stored_once: {
        "a line lost": lambda r, a: a.talk.clear(),
        "a line doubled": lambda r, a: a.talk.append("Hello"),
        "a game lost": lambda r, a: r.games.update(h=[ANN, BEN]),
    },
    checks.replies_are_acted_on_once: {
        "lost": lambda r, a: a.incoming.clear(),
        "twice": lambda r, a: a.incoming.append(("<r@ann>", "acted")),
        "a repeat refused": lambda r, a: a.incoming.append(("<r@ann>", "unreadable")),
    },
    checks.waiting_players_have_their_prompts: {
        "none": lambda r, a: r.arrivals.clear(),
        "an old one": lambda r, a: misdirect(r, head=10, text="10:hash10"),
        "to another": lambda r, a: misdirect(r, to=BEN),
        "only a receipt": lambda r, a: misdirect(r, topic="Receipt"),
        "no invitation": lambda r, a: a.games["g"]["seats"][1].update(joined=False),
    },
    checks.no_game_waits_for_its_bot: {
        "asked": lambda r, a: a.games["g"]["decision"].update(animal="mammals"),
    },
    checks.no_deadline_has_passed: {
        "expired": lambda r, a: a.events["g"].append(
            {"seq": 14, "kind": "expired", "at": "noon", "data": {"seat": 0}, "hash": "hash14"}
        ),
    },
    checks.a_repeated_mail_has_the_same_id: {
        "same token": lambda r, a: arrive(r, message_id="<q@us>", topic="Receipt"),
        "same words": lambda r, a: [
            arrive(r, message_id=each, reply_to=each, topic="Receipt") for each in "xy"
        ],
        "same decision": lambda r, a: arrive(r, message_id="q", reply_to="q", text="12:hash12!"),
        "another mail": lambda r, a: arrive(r, text="12:hash12!"),
    },
    checks.no_call_of_a_hook_is_lost: {
        "of a move that was made": lambda r, a: setattr(r, "calls", r.calls[2:]),
        "of the move that is awaited": lambda r, a: r.calls.pop(),
    },
    checks.a_repeated_call_has_the_same_id: {
        "another id": lambda r, a: r.calls.append(call(BEN, "c", 3)),
        "another call": lambda r, a: r.calls.append(call(BEN, "a", 5)),
    },
    checks.no_job_is_given_up_or_stuck: {
        "left": lambda r, a: a.unsettled.append(Job("games_notice", 1, "")),
    },
    checks.every_game_verifies: {
        "refused": lambda r, a: setattr(a, "audit_status", 1),
        "overlooked": lambda r, a: setattr(a, "audit_output", "Verified 0 games."),
    },
    checks.mails_agree_with_the_log: {
        "rewritten": lambda r, a: a.events["g"][-1].update(hash="other"),
    },
    checks.no_answer_was_unexpected: {"a 500": lambda r, a: r.surprises.append("500")},
}


def test_a_sound_run_passes(records, after):
    assert checks.breaches(records, after) == {}


@pytest.mark.parametrize(("receipts", "is_sound"), [("xy", True), ("xyz", False)])
def test_receipts_may_read_alike_only_as_often_as_their_move_was_played(
    records, after, receipts, is_sound
):
    after.events["g"].append(moved(14, 1, "api", "place glaciation 1"))
    for each in receipts:
        text = "Played through the API: place glaciation 1."
        arrive(records, message_id=each, reply_to=each, topic="Receipt", text=text)
    assert is_sound != bool([*checks.a_repeated_mail_has_the_same_id(records, after)])


@pytest.mark.parametrize(
    ("check", "damage"), [(check, name) for check in checks.CHECKS for name in DAMAGE[check]]
)
def test_damage_is_found(records, after, check, damage):
    DAMAGE[check][damage](records, after)
    assert list(checks.breaches(records, after)) == [check]
