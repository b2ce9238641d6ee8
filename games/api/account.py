"""The caller's settings, addresses and absences."""

from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request
from rest_framework.response import Response

from games.accounts.preferences import change_settings
from games.play.absences import cancel_bookings, go_away
from games.play.seats import come_back, hand_over, resign
from games.players import other_addresses
from games.players.privacy import close_own_account, export_own_account
from games.responses import attachment

from .answers import Game, Me
from .base import PlayerView, operation
from .bodies import Away, Body, Cancellation, NewAddress, OwnAddress, Settings, Substitute
from .wire import read_body


class MeView(PlayerView):
    @operation("get_me", Me)
    def get(self, request: Request) -> Response:
        """The caller and their settings."""
        return Response(Me.of(self.player))

    @operation("change_me", Me, request=Settings)
    def patch(self, request: Request) -> Response:
        """Change the settings that are given."""
        change_settings(self.player, **read_body(request, Settings).wanted())
        return Response(Me.of(self.player))


class ErasureView(PlayerView):
    @operation("erase_me", None, status=204, request=OwnAddress)
    def post(self, request: Request) -> HttpResponse:
        """Close the caller's account, which is then erased with its mail. The bot plays on."""
        close_own_account(self.player, read_body(request, OwnAddress).email)
        return HttpResponse(status=204)


class AccountExportView(PlayerView):
    @operation("export_me", OpenApiTypes.OBJECT)
    def get(self, request: Request) -> HttpResponse:
        """All that is kept about the caller."""
        return attachment(export_own_account(self.player), "account.json", "application/json")


class AddressesView(PlayerView):
    @operation("add_address", Me, status=202, request=NewAddress)
    def post(self, request: Request) -> Response:
        """Mail an address, which becomes the caller's once a reply from it confirms that."""
        other_addresses.ask_to_add(self.player, read_body(request, NewAddress).email)
        return Response(Me.of(self.player), status=202)


class AddressView(PlayerView):
    @operation("remove_address", Me, refusals=(400, 404))
    def delete(self, request: Request, email: str) -> Response:
        """Take an address away, confirmed or not."""
        other_addresses.remove(self.player, email)
        return Response(Me.of(self.player))


class AwayView(PlayerView):
    @operation("go_away", Me, request=Away)
    def post(self, request: Request) -> Response:
        """Stop the caller's clocks in all their games, to the end of a day in their time zone."""
        body = read_body(request, Away)
        go_away(self.player, body.until, body.since or "")
        return Response(Me.of(self.player))


class CancelAbsenceView(PlayerView):
    @operation("cancel_absence", Me, request=Cancellation)
    def post(self, request: Request) -> Response:
        """Cancel an absence that is booked and has not begun. Nothing else changes."""
        cancel_bookings(self.player, read_body(request, Cancellation).day or "")
        return Response(Me.of(self.player))


class BackView(PlayerView):
    @operation("come_back", Me, request=None)
    def post(self, request: Request) -> Response:
        """End an absence, and take back every seat that the bot keeps after missed deadlines."""
        read_body(request, Body)
        come_back(self.player)
        return Response(Me.of(self.player))


class ResignView(PlayerView):
    @operation("resign_game", Game, request=None, refusals=(404, 409))
    def post(self, request: Request, id: UUID) -> Response:
        """Leave the seat to the bot for good. It scores as usual."""
        read_body(request, Body)
        return Response(Game.of(resign(self.player, id), self.player))


class SubstituteView(PlayerView):
    @operation("hand_over_seat", Game, request=Substitute, refusals=(403, 404, 409))
    def post(self, request: Request, id: UUID) -> Response:
        """Give your seat to somebody else.

        The creator may also give one that the bot keeps, and an organiser a silent player's.
        """
        body = read_body(request, Substitute)
        hosted = hand_over(self.player, id, body.guest(self.player), body.wanted())
        return Response(Game.of(hosted, self.player))
