import json
import re
from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection, models
from django.test import Client
from django.utils import timezone

from games.accounts.models import Player, SignInLink
from games.hooks.managing import add_hook, try_hook
from games.hooks.posting import read_url
from games.leagues import entries, rounds
from games.leagues.lists import Listed
from games.leagues.organising import create_league, start
from games.leagues.terms import Terms
from games.log.hosted import HostedGame
from games.log.lifecycle import Channel
from games.models import ChatLine, Notice, OrderOutcome
from games.play.lobby import SeatRequest, create_game
from games.play.seats import hand_over
from games.play.submissions import give, submit
from games.play.talk import say
from games.players import other_addresses, privacy
from games.players.access import appoint, ask_for_link, issue_token
from games.players.privacy import Traces, close_account, erase_account, finish_erasures
from games.tasks import expire
from notifications.addressing import reply_address
from notifications.incoming.storage import receive, receive_once
from notifications.models import BouncingAddress, IncomingMail, Letter
from notifications.outgoing.letters import write
from notifications.reading.body import readable
from notifications.upkeep.redaction import Redaction
from tests.browser import signed_in
from tests.columns import every_value
from tests.games.clients import Caller
from tests.games.tables import person
from tests.leagues.club import OLGA, addresses
from tests.notifications.post import ANN, BEN, CAT, answer, collect, compose, invite, moves

# A part of each address and of the name, which no escaping changes.
TRACE = re.compile(r"quirk|bulon|example\.net|work(@|%40)example", re.IGNORECASE)
# Every other table with a text column must have a row when the scan runs.
HOLD_NOBODY = {
    # It goes with its player.
    "accounts.PendingErasure",
    "games.BotTurn",
    "games.MoveTiming",
    "games.Result",
    "games.Review",
    "notifications.Mailbox",
    "notifications.WithheldMail",
}


def traces():
    found = {(table, column) for table, column, text in every_value() if TRACE.search(text)}
    decoded = (readable(bytes(mail.raw)) for mail in IncomingMail.objects.all())
    return found | {("incoming mail", "decoded") for text in decoded if TRACE.search(text)}


def tables_left_empty():
    texts = (models.CharField, models.TextField, models.BinaryField, models.JSONField)
    return {
        model._meta.label
        for model in apps.get_models()
        if not model.__module__.startswith("django.contrib.auth")
        and any(isinstance(field, texts) for field in model._meta.fields)
        and not model._default_manager.exists()
    }


def leave_more_traces(zed):
    ann = Player.objects.get(email=ANN)
    Caller("ann").post("/games", {"name": "A rematch", "seats": seats(zed)}, key="one")
    create_game(zed.player, "With Ben", [SeatRequest(zed.address), SeatRequest(BEN)])
    elsewhere = create_game(ann, f"Not for {zed.address}", [SeatRequest(ANN), SeatRequest(CAT)])
    say(ann, elsewhere.game.id, f"Write to {zed.other.upper()}.")
    leave_traces_in_a_league(zed)
    ask_for_link(zed.address)
    anns = reply_address(ann.letters.latest("pk").token)
    receive(compose(f"address add {zed.address}", From=ANN, To=anns))
    receive(compose(f"Is {zed.address} there?", From="stranger@example.org"))
    collect()

    try_hook(zed.player, add_hook(zed.player, read_url("https://hooks.example/zquirk")).id)
    OrderOutcome.objects.create(seat=zed.player.seats.first(), order="pass", kind="fired")
    other_addresses.ask_to_add(zed.player, "quirk@example.com")
    other_addresses.ask_to_add(ann, zed.other)
    BouncingAddress.objects.create(address=zed.address, bounces=1)
    receive(zed.prompt.reply("status"), zed.address, [zed.prompt["Reply-To"]])
    receive_once(compose("games", From=zed.other), zed.player.created_at, oversized=False)
    form = {"address": "quirk@example.edu", "csrfmiddlewaretoken": "once"}
    signed_in(zed.player).post("/settings/add-address", form)
    export = {"action": "export", "_selected_action": zed.player.pk, "confirmed": zed.player.pk}
    signed_in(appoint("op@example.org")).post("/admin/accounts/player/", export)


def leave_traces_in_a_league(zed):
    """Its mails name Zed to the organiser, and to players who never sit with him."""
    olga, listed = person("olga"), [Listed(zed.other, "Z. Quirk"), *map(Listed, addresses(3))]
    league = create_league(olga, f"Ask {zed.address}", listed, Terms(2, 2))
    for entry in league.entries.all():
        entries.join(entry.player, league.id)
    sent = answer(collect().to(OLGA), "league")
    entries.leave(person("p1"), league.id)
    entries.join(olga, league.id)
    rounds.advance(start(olga, league.id))
    answer(sent.to(OLGA), "league")
    for number in (1, 2):
        league.rounds.filter(number=number).update(ends_at=timezone.now())
        rounds.run_leagues()


def seats(zed):
    return [{"email": ANN}, {"email": zed.address}]


def close_and_finish(player):
    close_account(player)
    finish_erasures()


@pytest.mark.parametrize("erase", [erase_account, close_and_finish])
def test_no_column_of_any_table_keeps_an_address_or_the_name(zed, erase):
    leave_more_traces(zed)
    assert tables_left_empty() <= HOLD_NOBODY, "Fill this table in leave_more_traces."
    assert len({table for table, _ in traces()}) >= 12
    erase(zed.player)
    assert traces() == set()
    sent = collect()
    assert sent
    assert not [mail for mail in sent if TRACE.search(mail.to + mail.subject + mail.text)]
    assert traces() == set()


@pytest.mark.storage
def test_mail_that_is_days_old_is_searched_too(zed, time_machine):
    leave_more_traces(zed)
    time_machine.move_to(zed.player.created_at + timedelta(days=3))
    erase_account(zed.player)
    assert traces() == set()
    assert "Good luck" not in "".join(kept_for(ANN)).replace("\xa0", " ")


@pytest.mark.storage
def test_an_upgrade_empties_the_replies_that_an_earlier_erasure_skipped(zed):
    repair = import_module("notifications.migrations.0011_replies_about_the_erased")
    answer(zed.prompt, "status")
    receive(compose("games", From=Player.objects.enrol(BEN).email))
    receive(compose(f"Is {zed.address} there?", From="stranger@example.org"))
    collect()
    others = IncomingMail.objects.exclude(player=zed.player)
    skipped = {pk: bytes(raw) for pk, raw in others.values_list("pk", "raw")}
    repair.empty_mail_about_the_erased(apps, None)
    assert not IncomingMail.objects.filter(raw=b"").exists()

    erase_account(zed.player)
    for pk, raw in skipped.items():
        IncomingMail.objects.filter(pk=pk).update(raw=raw)
    assert traces()
    waiting = compose("games", From=ANN)
    receive(waiting)
    repair.empty_mail_about_the_erased(apps, None)
    assert traces() == set()
    kept = IncomingMail.objects.exclude(raw=b"").order_by("pk")
    assert list(kept.values_list("player__email", flat=True)) == [BEN, None]
    assert bytes(kept.last().raw) == waiting


@pytest.mark.parametrize(
    ("step", "call"),
    [("_remove_traces", 1), ("_leave_every_game", 1), ("_remove_traces", 2), ("_end_sessions", 1)],
)
@pytest.mark.storage
def test_an_erasure_that_is_cut_off_finishes_by_itself(zed, monkeypatch, step, call):
    calls, do, leave = [], getattr(privacy, step), privacy._leave_every_game

    def play_goes_on(player):
        answer(anns, "status")
        leave(player)

    def crash(argument):
        calls.append(argument)
        if len(calls) == call:
            raise SystemExit
        do(argument)

    anns = answer(zed.prompt, "say: The tundra is mine\nplace abundance").prompt
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(privacy, "_leave_every_game", play_goes_on)
        patch.setattr(privacy, step, crash)
        erase_account(zed.player)
    expire()
    assert Player.objects.with_address(zed.address) is None
    assert traces() == set()
    assert "tundra is mine" not in "".join(kept_for(ANN)).replace("\xa0", " ")


def test_a_seat_that_was_handed_over_forgets_them_too(zed):
    hand_over(zed.player, zed.game.id, CAT)
    collect()
    erase_account(zed.player)
    assert traces() == set()


def test_the_other_player_is_told_and_plays_on_by_mail(zed, hasty_bot):
    erase_account(zed.player)
    sent = collect()
    assert {mail.to for mail in sent} == {ANN}
    assert "Former player" in sent.prompt.text
    answer(sent.prompt, "place domination")
    assert moves(zed.game)[2].startswith("place domination")


def test_a_reply_to_an_erased_letter_plays_nothing_and_makes_no_account(zed, hasty_bot):
    erase_account(zed.player)
    collect()
    before = moves(zed.game)
    assert answer(zed.prompt, "place domination") == []
    assert moves(zed.game) == before
    assert Player.objects.with_address(zed.address) is None


def test_another_players_waiting_reply_is_not_lost(zed, hasty_bot):
    prompt = answer(zed.prompt, "place abundance").prompt
    receive(prompt.reply(f"place domination\n\n> {zed.address} wrote"))
    erase_account(zed.player)
    collect()
    assert moves(zed.game)[2].startswith("place domination")


def test_a_name_that_is_a_word_of_a_move_does_not_spoil_a_waiting_prompt(zed):
    Player.objects.filter(pk=zed.player.pk).update(name="domination")
    decision = HostedGame(zed.game).situation.decision
    submit(zed.player, zed.game.id, decision, ["place abundance"], Channel.API)
    write(Notice.objects.get(kind="prompt"))
    erase_account(zed.player)
    assert any(offer.startswith("place domination") for offer in collect().prompt.offers)


def test_a_namesake_at_another_table_is_left_alone(zed):
    ben = Player.objects.enrol(BEN)
    game = create_game(ben, "Thaw", [SeatRequest(BEN), SeatRequest(CAT)]).game
    line = say(ben, game.id, f"{zed.name} is my cat, at a{zed.address}")
    erase_account(zed.player)
    assert ChatLine.objects.get(game=game).text == line.text
    assert HostedGame(game).situation.live


def test_the_export_has_their_own_things_and_no_key_to_the_account(zed):
    ask_for_link(zed.address)
    link = SignInLink.objects.get().secret
    assert link in collect().to(zed.address).text
    client = Client(headers={"Authorization": f"Bearer {zed.token}"})
    file = client.get("/api/v1/me/export")
    account = json.loads(file.content)
    assert account["settings"]["name"] == zed.name
    assert account["addresses"] == {"main": zed.address, "other": [zed.other], "unconfirmed": []}
    assert account["seats"][0]["animals"] == ["birds"]
    assert account["seats"][0]["standing_orders"]["follow"] == "ask"
    assert [line["text"] for line in account["chat"]] == ["Good luck!"]
    assert [memo["text"] for memo in account["memos"]] == ["Keep the wetland"]
    assert len(account["mail_to_you"]) == zed.player.letters.count()
    assert "memo: Keep the wetland" in account["mail_from_you"][-1]["text"]
    tokens = Letter.objects.values_list("token", flat=True)
    for secret in (*tokens, link, zed.token, zed.game.seed, "likes the sea"):
        assert secret not in file.text


@pytest.fixture
def zed(db):
    """Zed plays the birds against Ann, by mail, and has just been asked."""
    address, other, name = "zquirk@example.net", "z.q+work@example.com", "Zébulon O'Quirk"
    game = invite(address)
    player = Player.objects.get(email=address)
    invitation = collect().to(address)
    sender = f'"{name}" <{address.upper()}>'
    prompt = answer(invitation, f"join birds as {name}\nsay: Good luck!", From=sender).prompt
    assert prompt.to == ANN
    other_addresses.ask_to_add(player, other)
    collect()
    other_addresses.confirm(player, other)
    talk = f"say: Thanks! Is {other} yours?\nmemo: Zed likes the sea"
    prompt = answer(prompt, f"{talk}\nplace adaptation").prompt
    assert prompt.to == address
    answer(prompt, "memo: Keep the wetland")
    give(player, game.id, ["auto follow ask"])
    player.refresh_from_db()
    assert player.name == name
    return SimpleNamespace(
        player=player,
        game=game,
        prompt=prompt,
        token=issue_token(player),
        address=address,
        other=other,
        name=name,
    )


def kept_for(address):
    letters = Letter.objects.filter(address=address).order_by("pk")
    mails = IncomingMail.objects.filter(player__email=address).order_by("pk")
    return [
        *(text for row in letters.values_list("subject", "text", "html") for text in row),
        *(readable(bytes(mail.raw)).replace("\r\n", "\n") for mail in mails),
    ]


@pytest.mark.parametrize("name", ["Max", "Sun"])
def test_a_name_that_is_a_common_word_goes_only_where_it_stands_for_them(db, name):
    address, words = f"{name.lower()}@example.net", f"{name} 3 species, {name.lower()} at most"
    game = invite(address)
    prompt = answer(collect().to(address), f"join birds as {name}\nsay: My own words").prompt
    answer(prompt, f"say: {words}, birds ({name})\nmemo: {words}\nplace adaptation")
    before = kept_for(ANN)
    assert "My own words" in "".join(before).replace("\xa0", " ")

    erase_account(Player.objects.get(email=address))

    def expected(text):
        text = re.sub(rf"{name}(\ssays:\S*\s\u2039)My\sown\swords", r"Former player\1erased", text)
        text = re.sub(rf"((?:Birds|the\sbirds)\s\(){name}\)", r"\1Former player)", text)
        text = re.sub(
            rf"(?i)(\u203a\s|<b>){name}(?=:\S*\s(birds|no animal))", r"\1Former player", text
        )
        return text.replace(address, "erased@address.invalid")

    assert kept_for(ANN) == [expected(text) for text in before]
    assert ChatLine.objects.get(game=game).text == f"{words}, birds ({name})"


@pytest.mark.parametrize(
    "line",
    [
        "\u203a\xa0Invited by: {}",
        "<b>Your substitute:</b> {}</p>",
        "\u203a\xa0Yet to agree: you, Maxine, {}, Ben",
        "\u203a\xa0{}: away until Friday.",
        "\u203a\xa0{}: has resigned. The bot plays the birds on.",
        "\u203a\xa0First: {} (birds 9, insects 4), 4 points.",
        "\u203a\xa0Max: Your move. Turn 2, with Ann, {}.",
        "> The game waits for the birds\n> ({}), Max 3.",
        "Our mail to {} keeps coming back",
    ],
)
def test_each_place_where_a_letter_names_a_player_is_known(line):
    redaction = Redaction(Traces(("max@example.net",)), ["Max"])
    assert redaction.of_text(line.format("Max")) == line.format("Former player")


@pytest.mark.django_db(transaction=True)
def test_mail_is_searched_under_no_lock_and_a_crash_is_mended_by_erasing_again(zed, monkeypatch):
    in_transaction, redact = [], Redaction.of_text

    def crash_once(self, text):
        in_transaction.append(connection.in_atomic_block)
        if len(in_transaction) == 8:
            raise SystemExit
        return redact(self, text)

    monkeypatch.setattr(Redaction, "of_text", crash_once)
    with pytest.raises(SystemExit):
        erase_account(zed.player)
    erase_account(zed.player)
    assert not any(in_transaction)
    assert traces() == set()
