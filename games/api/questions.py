"""Questions in a player's own words, answered as by mail and on the page."""

from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from engine.everyday import MAX_REPLY_LENGTH
from games.log.hosted import HostedGame
from games.play.questions import ask

from .base import PlayerView, operation
from .bodies import Body
from .wire import read_body


class Questions(Body):
    text: Annotated[str, Meta(max_length=MAX_REPLY_LENGTH, examples=["Who dominates the desert?"])]


class Answers(Struct):
    """One for each question that was understood."""

    answers: list[str]


class QuestionsView(PlayerView):
    @operation("ask_questions", Answers, request=Questions, refusals=(404,))
    def post(self, request: Request, id: UUID) -> Response:
        """Ask about the position or the rules. Nothing is played, and the table is not told."""
        lines = read_body(request, Questions).text.splitlines()
        hosted = HostedGame.of_member(self.player, id)
        return Response(Answers(ask(hosted, self.player, lines).answers))
