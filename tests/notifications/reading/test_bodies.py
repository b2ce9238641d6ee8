import pytest

from tests.notifications.reading import samples
from tests.notifications.reading.mails import MOVE, OLD_MOVE, html, multipart, part, typed

IMAGE = part("AAAA", "image/png", "Content-Disposition: inline; filename=a.png\n")


@pytest.mark.parametrize(
    "markup",
    [
        f'<div style="DISPLAY: none"><p>{OLD_MOVE}</p></div>{MOVE}',
        f"<p hidden>{OLD_MOVE}<p>{MOVE}",
        f"<head><title>pass</title><style>p {{}}</style><body><!-- pass -->{MOVE}",
        "place <s>migration</s> domi<b>nation</b>&nbsp;1",
        f"<![if !supportLists]><span style='mso-list:Ignore'>1.</span><![endif]><![x]>{MOVE}",
        f"<div><blockquote></div>{OLD_MOVE}</blockquote>{MOVE}",
        f"{MOVE}<blockquote>{OLD_MOVE}",
        f"<div>&gt; {OLD_MOVE}</div>{MOVE}",
        f"{MOVE}<hr>{OLD_MOVE}",
        f'<div style="white-space: pre-wrap">&gt; pass\n{MOVE}</div>',
        f"{MOVE}<table><tr><th>From:<td>a@example.org<tr><th>To:<td>Mira</table>{OLD_MOVE}",
        MOVE + "<a " * 20_000,
    ],
    ids=lambda markup: markup[:40],
)
def test_html_is_read_as_its_writer_saw_it(markup):
    assert typed(html(markup)) == [MOVE]


@pytest.mark.parametrize(
    "attachment",
    [
        part(OLD_MOVE, extra="Content-Disposition: attachment\n"),
        part(OLD_MOVE, extra="Content-Disposition: inline; filename=notes.txt\n"),
        part(f"Subject: earlier\n\n{OLD_MOVE}", "message/rfc822"),
        part(samples.load("bounce-hard-dsn.eml").decode().replace("\r", ""), "message/rfc822"),
    ],
    ids=["file", "inline file", "forwarded mail", "forwarded bounce"],
)
def test_attachments_are_not_read(attachment):
    assert typed(multipart("mixed", part(MOVE), attachment)) == [MOVE]


@pytest.mark.parametrize("wrap", [part, html])
def test_a_body_split_around_an_image_is_read_whole(wrap):
    split = multipart("mixed", wrap(MOVE), IMAGE, wrap("pass"))
    assert typed(multipart("alternative", part("glued"), split)) == [MOVE, "pass"]


def test_a_related_part_is_read_from_its_root():
    root = part(MOVE, "text/html", "Content-ID: <root@x>\n")
    assert typed(multipart('related; start="<root@x>"', IMAGE, root)) == [MOVE]


def test_the_plain_part_is_read_when_the_html_part_is_empty():
    assert typed(multipart("alternative", part(MOVE), html(""))) == [MOVE]


def test_flowed_text_is_joined_but_never_across_a_quotation_or_signature():
    text = "> quoted \nplace domi \nnation  \n1 \n-- \npass"
    assert typed(part(text, "text/plain; format=Flowed; delsp=yes")) == [MOVE]


def test_control_and_zero_width_characters_are_dropped():
    assert typed(part("\ufeff pla\u200bce\tdomi\0nation\u202e \uff11")) == [MOVE]
