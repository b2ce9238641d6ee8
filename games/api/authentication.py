from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from games.accounts.models import Player
from games.accounts.tokens import holder_of


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[Player, None]:
        player = holder_of(key)
        if player is None:
            raise AuthenticationFailed("That token is not known here.")
        return player, None
