"""Leagues: founding one, its list of players, starting it, and its standings."""

from typing import Annotated, Self
from uuid import UUID

from django.db import transaction
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from msgspec import UNSET, Meta, Struct, UnsetType
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from engine.notation import read_option
from engine.rules.names import Option
from games.accounts.models import Player
from games.errors import InvalidRequest, NoSuchLeague
from games.leagues import entries, finding, models, organising, spreadsheet
from games.leagues.invitations import MAX_PLAYERS
from games.leagues.lists import Listed, read_entry, read_list
from games.leagues.models import LeagueStatus
from games.leagues.overview import LeaguePlayer, LeagueRound, Overview, Progress, Standing
from games.leagues.terms import Terms
from games.log.allowances import MAX_HOURS, MIN_HOURS, USUAL_HOURS
from games.responses import attachment
from games.text import read_names

from .base import PlayerView, SpectatorView, operation, page_of, paged
from .bodies import Body, PageQuery
from .wire import read_body, read_query

Players = Annotated[list[str], Meta(max_length=MAX_PLAYERS)] | str
Count = Annotated[int, Meta(ge=1, le=2**15 - 1)]


def _listed(players: list[str] | str) -> list[Listed]:
    return read_list(players) if isinstance(players, str) else [*map(read_entry, players)]


class NewLeague(Body):
    """`players` are addresses or fellows' names, or one text as pasted from a spreadsheet.

    With `round_days`, each round's last day is that many days after it begins.
    """

    name: str
    table_size: Count
    rounds: Count
    players: Players = []
    at_once: bool = False
    final: bool = False
    round_days: Count | None = None
    options: Annotated[list[str], Meta(examples=[list(map(str, Option))])] = []
    deadline_hours: Annotated[float, Meta(ge=MIN_HOURS, le=MAX_HOURS)] | None = USUAL_HOURS
    hints: bool = True
    public: bool = False

    def terms(self) -> Terms:
        return Terms(
            table_size=self.table_size,
            rounds=self.rounds,
            at_once=self.at_once,
            final=self.final,
            round_days=self.round_days,
            options=read_names(self.options, read_option),
            deadline_hours=self.deadline_hours,
            hints=self.hints,
            public=self.public,
        )


class LeagueChange(Body):
    """What is left out stays. `last_day` is a day, `now` or null, of `round` or of all."""

    public: bool | UnsetType = UNSET
    link: bool | UnsetType = UNSET
    last_day: Annotated[str, Meta(examples=["2027-01-05", "now"])] | UnsetType | None = UNSET
    round: Count | None = None


class LeagueJoining(Body):
    """`link` is for somebody who was not invited."""

    name: str | None = None
    link: str | None = None


class LeagueGuests(Body):
    players: Players


class Replacement(Body):
    """An address, or a fellow's name."""

    player: str


class LeagueSummary(Struct):
    """`organiser` says whether the caller is."""

    id: UUID
    name: str
    status: LeagueStatus
    organiser: bool

    @classmethod
    def of(cls, league: models.League, viewer: Player) -> Self:
        return cls(league.id, league.name, LeagueStatus(league.status), league.is_organiser(viewer))


class League(Struct):
    """`you` is the caller's id among `players`. Only the organiser gets `link` and `progress`."""

    id: UUID
    name: str
    status: LeagueStatus
    organiser: bool
    you: int | None
    table_size: int
    at_once: bool
    final: bool
    round_days: int | None
    options: list[Option]
    deadline_hours: float | None
    hints: bool
    public: bool
    link: str | None
    players: list[LeaguePlayer]
    rounds: list[LeagueRound]
    standings: list[Standing]
    progress: list[Progress]

    @classmethod
    def of(cls, league: models.League, viewer: Player | None) -> Self:
        seen = Overview(league, viewer)
        return cls(
            id=league.id,
            name=seen.title,
            status=LeagueStatus(league.status),
            organiser=seen.organises,
            you=seen.own.pk if seen.own else None,
            table_size=league.table_size,
            at_once=league.at_once,
            final=league.final,
            round_days=league.round_days,
            options=league.options,
            deadline_hours=league.deadline_hours,
            hints=league.hints,
            public=league.public,
            link=organising.link_of(league) if seen.organises else None,
            players=seen.players,
            rounds=seen.rounds,
            standings=seen.standings,
            progress=seen.progress,
        )


class LeaguesView(PlayerView):
    @operation(
        "list_leagues",
        page_of(LeagueSummary),
        refusals=(400,),
        parameters=[OpenApiParameter("cursor", int, description="Taken from `next`.")],
    )
    def get(self, request: Request) -> Response:
        """Those that the caller organises, plays in or is invited to, the newest first."""
        found, cursor = finding.page_of_leagues(self.player, read_query(request, PageQuery).cursor)
        following = self.page_at(cursor=cursor) if cursor else None
        return paged([LeagueSummary.of(each, self.player) for each in found], following)

    @operation("create_league", League, status=201, request=NewLeague, refusals=(422,))
    def post(self, request: Request) -> Response:
        """Invite the players. To play yourself, put your own address on the list, or join."""
        body, player = read_body(request, NewLeague), self.player

        def create() -> League:
            listed = _listed(body.players)
            return League.of(
                organising.create_league(player, body.name, listed, body.terms()), player
            )

        return self.created(body, create)


class _PublicView(SpectatorView):
    def league(self, league_id: UUID) -> models.League:
        try:
            return finding.seen_by(self.viewer, league_id)
        except NoSuchLeague:
            if self.viewer is None:
                raise NotAuthenticated from None
            raise


class LeagueView(_PublicView):
    @operation("get_league", League, refusals=(404,))
    def get(self, request: Request, league: UUID) -> Response:
        """Its players, its rounds with their tables, and the standings."""
        return Response(League.of(self.league(league), self.viewer))

    @operation("change_league", League, request=LeagueChange, refusals=(404, 409))
    def patch(self, request: Request, league: UUID) -> Response:
        """Make it public or private, make or revoke its link, or give a round its last day."""
        body, changed = read_body(request, LeagueChange), None
        with transaction.atomic():
            if body.public is not UNSET:
                changed = organising.set_public(self.player, league, body.public)
            if body.link is not UNSET:
                changed = organising.set_link(self.player, league, body.link)
            if body.last_day is not UNSET:
                day = organising.NONE if body.last_day is None else body.last_day
                changed = organising.set_last_day(self.player, league, day, body.round)
        if changed is None:
            raise InvalidRequest('Give "public", "link" or "last_day".')
        return Response(League.of(changed, self.player))

    @operation("call_off_league", None, status=204, refusals=(404, 409))
    def delete(self, request: Request, league: UUID) -> Response:
        """Call it off, before it is started."""
        organising.call_off(self.player, league)
        return Response(status=204)


class StandingsFileView(_PublicView):
    @operation("get_standings_csv", OpenApiTypes.STR, media_type="text/csv", refusals=(404,))
    def get(self, request: Request, league: UUID) -> HttpResponse:
        """The standings, for a spreadsheet."""
        content = spreadsheet.standings_csv(Overview(self.league(league), self.viewer))
        return attachment(content, spreadsheet.FILE_NAME, spreadsheet.MEDIA_TYPE)


class JoinLeagueView(PlayerView):
    @operation("join_league", League, request=LeagueJoining, refusals=(404, 409))
    def post(self, request: Request, league: UUID) -> Response:
        """Once is enough: you are then seated in every round with no further invitation."""
        body = read_body(request, LeagueJoining)
        joined = entries.join(self.player, league, name=body.name, link=body.link)
        return Response(League.of(joined, self.player))


class LeaveLeagueView(PlayerView):
    @operation("leave_league", LeagueSummary, request=None, refusals=(404, 409))
    def post(self, request: Request, league: UUID) -> Response:
        """Decline, or drop out. That resigns your games that are still to be ranked."""
        read_body(request, Body)
        return Response(LeagueSummary.of(entries.leave(self.player, league), self.player))


class StartLeagueView(PlayerView):
    @operation("start_league", League, request=None, refusals=(404, 409))
    def post(self, request: Request, league: UUID) -> Response:
        """Start it for those who have joined. The first round's games follow within moments."""
        read_body(request, Body)
        return Response(League.of(organising.start(self.player, league), self.player))


class LeaguePlayersView(PlayerView):
    @operation("invite_to_league", League, request=LeagueGuests, refusals=(404, 409))
    def post(self, request: Request, league: UUID) -> Response:
        """Invite more players. Once the league is on, they take the places of drop-outs."""
        listed = _listed(read_body(request, LeagueGuests).players)
        return Response(League.of(entries.invite(self.player, league, listed), self.player))


class LeaguePlayerView(PlayerView):
    @operation("replace_in_league", League, request=Replacement, refusals=(404, 409))
    def put(self, request: Request, league: UUID, entry: int) -> Response:
        """Correct a mistyped address, or invite somebody in a drop-out's place."""
        instead = read_entry(read_body(request, Replacement).player)
        return Response(League.of(entries.drop(self.player, league, entry, instead), self.player))

    @operation("drop_from_league", League, refusals=(400, 404, 409))
    def delete(self, request: Request, league: UUID, entry: int) -> Response:
        """Withdraw an invitation, or leave a player's coming seats to the bot."""
        return Response(League.of(entries.drop(self.player, league, entry), self.player))
