from .harness.waiting import until


def test_a_silent_player_is_warned_and_then_the_bot_moves(installation, sink):
    installation.settings["GLACIERPOST_SWEEP_SECONDS"] = "0.5"
    server = installation.start()
    ann = server.client(installation.token("ann@example.org"))
    seats = [{"email": "ann@example.org", "animals": ["insects"]}, {"bot": True}]
    game = ann.api("/games", {"name": "Thaw", "seats": seats, "deadline_hours": 0.001})

    def expired():
        events = ann.api(f"/games/{game['id']}/events")["results"]
        return [event["data"] for event in events if event["kind"] == "expired"]

    assert until(expired, "the deadline")[0] == {"seat": 0, "number": game["decision"]["number"]}
    first, second = (each["Subject"] for each in sink.mails[:2])
    assert "Your move" in first
    assert "Reminder" in second
    assert "Traceback" not in server.output
