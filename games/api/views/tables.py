"""Finding games, starting them and filling their seats."""

from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.answers import Abandoning, Game, GamePage
from games.api.bodies import Body, GamesQuery, Joining, NewGame, NewSeat, Publicity
from games.api.openapi import IDEMPOTENCY_KEY, operation
from games.api.wire import read_body, read_query
from games.play import abandoning, seating
from games.play.creating import create_game
from games.play.listing import games_of
from games.play.publishing import set_public

from .base import PlayerView, SpectatorView


class GamesView(PlayerView):
    @operation(
        "list_games",
        GamePage,
        refusals=(400,),
        parameters=[
            OpenApiParameter("waiting", enum=["me"], description="Only those that wait for me."),
            OpenApiParameter("cursor", int, description="Taken from `next`."),
        ],
    )
    def get(self, request: Request) -> Response:
        """The caller's games, newest first."""
        query = read_query(request, GamesQuery)
        awaited = True if query.waiting else None
        games, cursor = games_of(self.player, awaited=awaited, cursor=query.cursor)
        following = self.page_at(waiting=query.waiting, cursor=cursor) if cursor else None
        return Response(GamePage([Game.of(game, self.player) for game in games], following))

    @operation(
        "create_game",
        Game,
        status=201,
        request=NewGame,
        refusals=(422,),
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        """Invite the other seats. Play starts when all have joined."""
        body = read_body(request, NewGame)
        return self.created(body, lambda: self._create(body))

    def _create(self, body: NewGame) -> Game:
        hosted = create_game(
            self.player,
            body.name,
            [seat.wanted() for seat in body.seats],
            options=body.wanted_options(),
            seed=bytes.fromhex(body.seed) if body.seed else None,
            animals_each=body.animals_each,
            deadline_hours=body.deadline_hours,
            public=body.public,
        )
        return Game.of(hosted, self.player)


class GameView(SpectatorView):
    @operation("get_game", Game, refusals=(404,))
    def get(self, request: Request, id: UUID) -> Response:
        """A game as it stands."""
        return Response(Game.of(self.hosted(id), self.viewer))

    @operation("change_game", Game, request=Publicity, refusals=(403, 404))
    def patch(self, request: Request, id: UUID) -> Response:
        """Let anybody watch, or only the players. For the creator; the others get a mail."""
        public = read_body(request, Publicity).public
        return Response(Game.of(set_public(self.player, id, public), self.player))


class JoinView(PlayerView):
    @operation("join_game", Game, request=Joining, refusals=(404, 409))
    def post(self, request: Request, id: UUID) -> Response:
        """Accept an invitation, and choose animals and your name if you wish."""
        body = read_body(request, Joining)
        hosted = seating.join(self.player, id, body.wanted(), name=body.name)
        return Response(Game.of(hosted, self.player))


class DeclineView(PlayerView):
    @operation("decline_game", Game, request=None, refusals=(400, 403, 404, 409, 413))
    def post(self, request: Request, id: UUID) -> Response:
        """Give up your seat before play starts. It stays open for the creator to fill."""
        read_body(request, Body)
        return Response(Game.of(seating.decline(self.player, id), self.player))


class InviteView(PlayerView):
    @operation("invite_to_game", Game, request=NewSeat, refusals=(403, 404, 409))
    def post(self, request: Request, id: UUID) -> Response:
        """Offer the first open seat to somebody else, or give it to the bot."""
        seat = read_body(request, NewSeat).wanted()
        return Response(Game.of(seating.invite(self.player, id, seat), self.player))


class AbandonView(PlayerView):
    @operation("get_abandoning", Abandoning, refusals=(404,))
    def get(self, request: Request, id: UUID) -> Response:
        """Who has agreed to give the game up."""
        return Response(Abandoning.of(self.hosted(id)))

    @operation("abandon_game", Abandoning, request=None, refusals=(400, 403, 404, 409, 413))
    def post(self, request: Request, id: UUID) -> Response:
        """Agree to give the game up. It ends once every person who has joined agrees."""
        read_body(request, Body)
        return Response(Abandoning.of(abandoning.abandon(self.player, id)))
