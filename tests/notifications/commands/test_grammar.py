import pytest

from notifications.commands.grammar import MAX_COMMANDS, read_script
from notifications.commands.grammar import is_command as is_command
from notifications.incoming.reading import read
from tests.notifications.reading import samples


@pytest.mark.parametrize(
    ("line", "canonical"),
    [
        ("Place Domination 1.", "place domination 1"),
        ('"place domination 1"', "place domination 1"),
        ("\u201cadapt sun\u201d.", "adapt sun"),
        ("JOIN", "join"),
        ("Join!", "join"),
        ("join: Bird", "join birds"),
        ("join birds and insects", "join birds insects"),
        ("Decline.", "decline"),
        ("invite bot mammals", "invite bot mammals"),
        ("invite Cat@Example.org.", "invite cat@example.org"),
        ("invite cat@example.org<mailto:cat@example.org> birds", "invite cat@example.org birds"),
        ("invite cat@example.org <mailto:cat@example.org>", "invite cat@example.org"),
        ("Status", "status"),
        ("help", "help"),
    ],
)
def test_a_command_reads_as_people_type_it(line, canonical):
    assert [str(command) for command in read_script([line]).commands] == [canonical]


@pytest.mark.parametrize(
    "line",
    [
        "Hi all",
        "Take care,",
        "Place Montjardin 5",
        "John",
        "Join us for lunch on Friday",
        "Status quo is fine by me",
        "Invite whoever you like next time",
        '"place domination 1" would be my guess',
        "help@example.org",
    ],
)
def test_prose_is_skipped(line):
    assert read_script([line]).prose == [line]


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("place dominaton 1", "domination"),
        ("join brids", "birds"),
        ("joim birds", "join birds"),
        ("invite cat", "address"),
    ],
)
def test_a_line_that_tries_to_be_a_command_is_a_mistake(line, hint):
    ((_, why),) = read_script([line]).mistakes
    assert hint in why


def test_a_mail_holds_a_limited_number_of_commands():
    assert not read_script(["pass"] * MAX_COMMANDS).mistakes
    ((_, why),) = read_script(["pass"] * 10_000).mistakes
    assert str(MAX_COMMANDS) in why


@pytest.mark.parametrize("name", samples.EXPECTED)
def test_a_sample_reply_gives_exactly_its_moves(name):
    script = read_script(read(samples.load(name), is_command=is_command).lines)
    expected = read_script(samples.EXPECTED[name]["moves"])
    assert len(expected.commands) == len(samples.EXPECTED[name]["moves"])
    assert list(map(str, script.commands)) == list(map(str, expected.commands))
    assert script.mistakes == []
