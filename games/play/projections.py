"""The caches that lists are read from."""

from .hosted import HostedGame


def project(hosted: HostedGame) -> None:
    game, situation = hosted.game, hosted.situation
    if game.status != situation.status:
        game.status = situation.status
        game.save(update_fields=["status"])
    for seat in hosted.seats:
        if seat.awaited != hosted.awaits(seat.number):
            seat.awaited = not seat.awaited
            seat.save(update_fields=["awaited"])
