"""Being away, coming back, and leaving a seat."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from games.api.answers import Game, Me
from games.api.bodies import Away, Body, Substitute
from games.api.openapi import operation
from games.api.wire import read_body
from games.clocks.absence import go_away
from games.play.leaving import come_back, resign
from games.play.substituting import hand_over

from .base import PlayerView


class AwayView(PlayerView):
    @operation("go_away", Me, request=Away)
    def post(self, request: Request) -> Response:
        """Stop the caller's clocks in all their games, to the end of a day in their time zone."""
        go_away(self.player, read_body(request, Away).until)
        return Response(Me.of(self.player))


class BackView(PlayerView):
    @operation("come_back", Me, request=None, refusals=(400, 413))
    def post(self, request: Request) -> Response:
        """End an absence, and take back every seat that the bot keeps after missed deadlines."""
        read_body(request, Body)
        come_back(self.player)
        return Response(Me.of(self.player))


class ResignView(PlayerView):
    @operation("resign_game", Game, request=None, refusals=(400, 404, 409, 413))
    def post(self, request: Request, id: UUID) -> Response:
        """Leave the seat to the bot for good. It scores as usual."""
        read_body(request, Body)
        return Response(Game.of(resign(self.player, id), self.player))


class SubstituteView(PlayerView):
    @operation("hand_over_seat", Game, request=Substitute, refusals=(403, 404, 409))
    def post(self, request: Request, id: UUID) -> Response:
        """Give your seat to somebody else. The creator may also give one that the bot keeps."""
        body = read_body(request, Substitute)
        hosted = hand_over(self.player, id, body.email, body.wanted())
        return Response(Game.of(hosted, self.player))
