from django.urls import include, path

from . import moves, orders, seats, showing, talk

_of_a_game = [
    path("head", showing.head, name="game-head"),
    path("export", showing.export, name="game-export"),
    path("record", showing.record, name="game-record"),
    path("preview", moves.live_preview, name="game-preview"),
    path("move", moves.move, name="game-move"),
    path("try", moves.try_move, name="game-try"),
    path("hint", moves.hint, name="game-hint"),
    path("undo", moves.undo, name="game-undo"),
    path("orders", orders.give, name="game-orders"),
    path("unqueue", orders.withdraw, name="game-unqueue"),
    path("say", talk.say, name="game-say"),
    path("memo", talk.keep_memo, name="game-memo"),
    path("join", seats.join, name="game-join"),
    path("decline", seats.decline, name="game-decline"),
    path("invite", seats.invite, name="game-invite"),
    path("back", seats.come_back, name="game-back"),
    path("publish", seats.publish, name="game-publish"),
    path("resign", seats.resign, name="game-resign"),
    path("substitute", seats.substitute, name="game-substitute"),
    path("abandon", seats.abandon, name="game-abandon"),
    path("ask/resign", seats.confirmation("web/game/resign.html"), name="ask-resign"),
    path("ask/substitute", seats.confirmation("web/game/substitute.html"), name="ask-substitute"),
    path("ask/abandon", seats.confirmation("web/game/abandon.html"), name="ask-abandon"),
]

urlpatterns = [
    path("games/<uuid:id>", showing.game, name="game"),
    path("games/<uuid:id>/", include(_of_a_game)),
]
