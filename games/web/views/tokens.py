from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.accounts.tokens import issue_own_token, revoke_token
from games.web.forms.settings import TokenForm

from .base import SignedInView, refusals_beside


class TokensView(SignedInView):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self._page(TokenForm())

    def post(self, request: HttpRequest) -> HttpResponse:
        """No redirect follows, since the token would have to be stored to survive one."""
        form = TokenForm(request.POST)
        if form.is_valid():
            with refusals_beside(form, "label"):
                token = issue_own_token(self.player, form.cleaned_data["label"])
                return self._page(TokenForm(), token)
        return self._page(form, status=400)

    def _page(self, form: TokenForm, token: str = "", status: int = 200) -> HttpResponse:
        tokens = self.player.api_tokens.order_by("-pk")
        context = {"form": form, "token": token, "tokens": tokens, "site": settings.SITE_URL}
        return render(self.request, "web/settings/tokens.html", context, status=status)


class RevokeView(SignedInView):
    def post(self, request: HttpRequest, number: int) -> HttpResponse:
        with self.flashing_refusals():
            revoke_token(self.player, number)
            messages.success(request, "That token no longer works.")
        return redirect("tokens")
