"""The caller's settings and addresses."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response

from games.accounts import other_addresses
from games.accounts.erasing import erase_own_account
from games.accounts.exporting import export_account
from games.accounts.preferences import change_settings
from games.api.answers import Me
from games.api.bodies import NewAddress, OwnAddress, Settings
from games.api.openapi import operation
from games.api.wire import read_body
from games.downloads import attachment
from games.rates.allowed import ACCOUNT_EXPORTS

from .base import PlayerView


class MeView(PlayerView):
    @operation("get_me", Me)
    def get(self, request: Request) -> Response:
        """The caller and their settings."""
        return Response(Me.of(self.player))

    @operation("change_me", Me, request=Settings)
    def patch(self, request: Request) -> Response:
        """Change the settings that are given."""
        change_settings(self.player, **asdict(read_body(request, Settings)))
        return Response(Me.of(self.player))


class ErasureView(PlayerView):
    @operation("erase_me", None, status=204, request=OwnAddress)
    def post(self, request: Request) -> HttpResponse:
        """Erase the caller's account and mail for good. The bot plays their seats on."""
        erase_own_account(self.player, read_body(request, OwnAddress).email)
        return HttpResponse(status=204)


class AccountExportView(PlayerView):
    cost = ACCOUNT_EXPORTS

    @operation("export_me", OpenApiTypes.OBJECT)
    def get(self, request: Request) -> HttpResponse:
        """All that is kept about the caller."""
        return attachment(export_account(self.player), "account.json", "application/json")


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
