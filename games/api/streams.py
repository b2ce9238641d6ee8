"""Server-sent events: one stream for a game, and one for all of a player's games."""

import re
from itertools import islice
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from games.accounts.models import Player
from games.errors import InvalidRequest
from games.log import store
from games.log.hosted import HostedGame
from games.play import news, talk
from games.play.listing import Listed, games_of
from games.responses import SentEvent, event_stream

from .answers import ChatLine, Game
from .base import PlayerView, SpectatorView, operation
from .bodies import WaitQuery
from .history import AFTER, PAGE_SIZE
from .wire import read_query

_STREAM = "text/event-stream"
# Tools differ on whether a stream's schema is that of its text or of one event.
_EVENTS = {"oneOf": [{"type": "string"}, {"type": "object"}]}
_RESUME = OpenApiParameter(
    "Last-Event-ID", location=OpenApiParameter.HEADER, description="The last id that you have."
)
_SEQ_AND_LINE = re.compile(r"([0-9]{1,9})(?:\.([0-9]{1,18}))?")


class GameNews(Game):
    waits_for_me: bool


class GameStreamView(SpectatorView):
    @operation(
        "stream_game", _EVENTS, media_type=_STREAM, refusals=(400, 404), parameters=[AFTER, _RESUME]
    )
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """From now, or from `after`: each event as `log`, and for players each line of `talk`."""
        hosted = self.hosted(id)
        seq, said = self._start(hosted)
        events = []
        for logged in store.events(id, after=seq, upto=seq + PAGE_SIZE):
            seq = logged["seq"]
            events.append(SentEvent(f"{seq}.{said}", "log", logged))
        if hosted.find_seat(self.viewer):
            for line in talk.lines_of(id, said)[:PAGE_SIZE]:
                said = line.pk
                events.append(SentEvent(f"{seq}.{said}", "talk", ChatLine.of(line, self.player)))
        return event_stream(request, id, events, f"{seq}.{said}", len(events) >= PAGE_SIZE)

    def _start(self, hosted: HostedGame) -> tuple[int, int]:
        """The last event and the last line of talk that the client has."""
        seq, said = read_query(self.request, WaitQuery).after, None
        if resumed := self.request.headers.get("Last-Event-ID", "").strip():
            if not (found := _SEQ_AND_LINE.fullmatch(resumed)):
                raise InvalidRequest("Last-Event-ID is not an id that this stream has given.")
            seq, said = int(found[1]), int(found[2]) if found[2] else None
        if said is None:
            said = talk.newest_line(hosted.game.id) if hosted.find_seat(self.viewer) else 0
        return hosted.seq_or_newest(seq), said


class PlayerStreamView(PlayerView):
    @operation(
        "stream_my_games", _EVENTS, media_type=_STREAM, refusals=(400,), parameters=[_RESUME]
    )
    def get(self, request: Request) -> HttpResponse:
        """A `game` for each that waits for you, and from then on for each that changes.

        Its data is the game, with `waits_for_me`. Changes in quick succession may come as one.
        """
        player = self.player
        if resumed := request.headers.get("Last-Event-ID", "").strip():
            bookmark = news.Bookmark.read(resumed)
            changes = list(islice(news.changed_games(player, bookmark), news.GAMES_AT_ONCE))
        else:
            bookmark = news.bookmark_now(player)
            waiting, _ = games_of(player, awaited=True, by_urgency=True, count=news.GAMES_AT_ONCE)
            changes = [(each.hosted, bookmark) for each in waiting]
        events = [SentEvent(str(after), "game", _news(hosted, player)) for hosted, after in changes]
        last_id = events[-1].id if events else str(bookmark)
        return event_stream(request, player.pk, events, last_id, len(events) == news.GAMES_AT_ONCE)


def _news(hosted: HostedGame, player: Player) -> GameNews:
    seat = hosted.find_seat(player)
    listed = Listed(hosted, seat.number if seat else None, player)
    return GameNews.of(hosted, player, waits_for_me=listed.is_awaited)
