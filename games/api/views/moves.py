"""The pending decision: its choices, trying an answer, and giving one."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from games.api.answers import Choices, Game, GameAfterMoves, Hint, Preview
from games.api.bodies import Body, Submission
from games.api.openapi import IDEMPOTENCY_KEY, operation
from games.api.wire import read_body
from games.log.lifecycle import Channel
from games.play.hinting import hint
from games.play.moving import require_decision, submit
from games.play.previewing import foresee
from games.play.undoing import undo
from games.rates.allowed import HINTS

from .base import PlayerView, SpectatorView

_REFUSALS = (403, 404, 409, 422)


class ChoicesView(SpectatorView):
    @operation("list_choices", Choices, refusals=(404, 409))
    def get(self, request: Request, id: UUID) -> Response:
        """Legal answers to the pending decision, whoever is asked."""
        situation = self.hosted(id).situation
        require_decision(situation)
        return Response(Choices.of(situation.state))


class MovesView(PlayerView):
    @operation(
        "play_moves",
        GameAfterMoves,
        status=201,
        request=Submission,
        refusals=_REFUSALS,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Play, all or nothing, until another player is asked or something is drawn."""
        body = read_body(request, Submission)
        return self.created(body, lambda: self._play(id, body))

    def _play(self, id: UUID, body: Submission) -> GameAfterMoves:
        done = submit(self.player, id, body.decision, body.moves, Channel.API)
        return GameAfterMoves.of(done.hosted, self.player, unplayed=done.unplayed)


class PreviewView(PlayerView):
    @operation("preview_moves", Preview, request=Submission, refusals=_REFUSALS)
    def post(self, request: Request, id: UUID) -> Response:
        """What these moves would do, stopping short of any draw. Nothing is played."""
        body = read_body(request, Submission)
        hosted = self.hosted(id)
        seat = hosted.seat_of(self.player).number
        foreseen = foresee(hosted.situation, seat, body.decision, body.moves)
        return Response(Preview.of(foreseen, hosted.situation.state))


class HintView(PlayerView):
    cost = HINTS

    @operation("get_hint", Hint, refusals=(403, 404, 409))
    def get(self, request: Request, id: UUID) -> Response:
        """What the bot would play in your place, and why. Only for the player who is asked."""
        given = hint(self.player, id)
        return Response(Hint(given.decision, given.offer.move, given.offer.effect))


class UndoView(PlayerView):
    @operation("undo_submission", Game, request=None, refusals=(400, 404, 409, 413))
    def post(self, request: Request, id: UUID) -> Response:
        """Take back your last submission, if nothing was drawn and nobody else has moved."""
        read_body(request, Body)
        return Response(Game.of(undo(self.player, id), self.player))
