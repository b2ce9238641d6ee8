from .harness.mail import reply


def test_the_operators_welcome_is_all_that_it_takes_to_start_a_game(installation, sink):
    assert installation.run("welcome", " Ann@Example.org").returncode == 0
    server = installation.start()
    reply(server, sink.next(), "new Thaw\ninvite bot\njoin insects as Ann")
    assert sink.next()["Subject"].startswith("[Thaw] Your move")
