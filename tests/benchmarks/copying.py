"""A database full of games: one is played by mail, and its rows are copied in bulk."""

from uuid import uuid4

from django.db import connection, transaction

from games.accounts.models import Player
from games.models import Clock, Event, Game, Notice, Seat, Snapshot
from notifications.models import IncomingMail, Letter
from tests.games.tables import recorded_game
from tests.notifications.post import answer, collect

GAMES_A_PLAYER = 20
_UNIQUE = ("token", "message_id", "fingerprint")


def played_by_mail(record, moves):
    """Its mails have lost their bodies, as they do after a month."""
    hosted = recorded_game(record, 0)
    prompt = collect().prompt
    for move in record.moves[:moves]:
        prompt = answer(prompt, move).prompt
    assert not Notice.objects.exists()
    Letter.objects.update(text="", html="", remarks=[])
    IncomingMail.objects.update(raw=b"")
    return hosted


@transaction.atomic
def copy(hosted, copies):
    """The only game so far. A copy's hashes are the original's, so it plays but fails an audit."""
    seats, last = len(hosted.players), max(player.pk for player in hosted.players)
    groups = -(-copies // GAMES_A_PLAYER)
    ids = range(last + 1, last + 1 + groups * seats)
    Player.objects.bulk_create(Player(pk=pk, email=f"player-{pk}@example.org") for pk in ids)
    like = {name: getattr(hosted.game, name) for name in ("name", "seed", "status")}
    games = Game.objects.bulk_create(Game(id=uuid4(), **like) for _ in range(copies))
    key = Game._meta.pk
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE TABLE copies (n int, game {key.db_type(connection)}, shift int)")
        cursor.executemany(
            "INSERT INTO copies VALUES (%s, %s, %s)",
            [
                (n, key.get_db_prep_value(game.id, connection), seats * (1 + n % groups))
                for n, game in enumerate(games)
            ],
        )
        for model in (Seat, Event, Snapshot, Clock, Letter, IncomingMail):
            cursor.execute(_copying(model))
        cursor.execute("DROP TABLE copies")
    return games


def _copying(model):
    columns = [f.column for f in model._meta.concrete_fields if f is not model._meta.auto_field]
    values = ", ".join(map(_copied, columns))
    table, names = model._meta.db_table, ", ".join(f'"{column}"' for column in columns)
    return f"INSERT INTO {table} ({names}) SELECT {values} FROM copies CROSS JOIN {table}"


def _copied(column):
    if column in _UNIQUE:
        return f"n || '-' || substr({column}, 7)"
    return {"game_id": "game", "player_id": "player_id + shift"}.get(column, f'"{column}"')
