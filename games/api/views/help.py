"""What the commands, actions, cards and terms mean."""

from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.answers import TopicPage
from games.api.openapi import operation
from games.help import TOPICS, Topic, look_up

from .base import PlayerView


class TopicsView(PlayerView):
    @operation("list_topics", TopicPage)
    def get(self, request: Request) -> Response:
        """Every topic."""
        return Response(TopicPage(list(TOPICS), None))


class TopicView(PlayerView):
    @operation("get_topic", Topic, refusals=(404,))
    def get(self, request: Request, topic: str) -> Response:
        """The topic of that name, or else the nearest."""
        if (found := look_up(topic)) is None:
            raise NotFound("There is no such topic. /api/v1/help lists them all.", "no_such_topic")
        return Response(found)
