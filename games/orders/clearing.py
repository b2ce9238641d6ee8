"""Taking orders away on their owner's behalf. The caller holds the game's lock."""

from games.models import Game, Order, Seat


def clear_orders(seat: Seat) -> None:
    """Queued and standing alike, so that the seat's next player inherits none."""
    Order.objects.filter(seat=seat).delete()


def drop_left_overs(seat: Seat, submission: int) -> None:
    Order.objects.filter(seat=seat, submission=submission).delete()


def clear_game(game: Game) -> None:
    Order.objects.filter(seat__game=game).delete()
