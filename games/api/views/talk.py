"""Table talk and the caller's memo."""

from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.answers import ChatLine, ChatPage, Memo
from games.api.bodies import ChatQuery, Words
from games.api.openapi import IDEMPOTENCY_KEY, operation
from games.api.wire import read_body, read_query
from games.talk import chat, memos

from .base import PlayerView

PAGE_SIZE = 100


class ChatView(PlayerView):
    @operation(
        "list_chat",
        ChatPage,
        refusals=(400, 404),
        parameters=[OpenApiParameter("after", int, description="The last id that you have.")],
    )
    def get(self, request: Request, id: UUID) -> Response:
        """The table talk, oldest first."""
        after = read_query(request, ChatQuery).after
        found = list(chat.lines_of(self.hosted(id).game.id, after)[: PAGE_SIZE + 1])
        page = found[:PAGE_SIZE]
        following = self.page_at(after=page[-1].pk) if found != page else None
        return Response(ChatPage([ChatLine.of(line, self.player) for line in page], following))

    @operation(
        "say",
        ChatLine,
        status=201,
        request=Words,
        refusals=(404, 422),
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Talk to the table. The others read it in their next mail."""
        body, player = read_body(request, Words), self.player
        return self.created(body, lambda: ChatLine.of(chat.say(player, id, body.text), player))


class MemoView(PlayerView):
    @operation("get_memo", Memo, refusals=(404,))
    def get(self, request: Request, id: UUID) -> Response:
        """The caller's private note for this game."""
        return Response(Memo(memos.memo_of(self.player, self.hosted(id).game.id)))

    @operation("keep_memo", Memo, request=Words, refusals=(404,))
    def put(self, request: Request, id: UUID) -> Response:
        """Replace the note. An empty one clears it."""
        return Response(Memo(memos.keep_memo(self.player, id, read_body(request, Words).text)))
