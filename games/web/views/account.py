"""Taking one's data away, and erasing it."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.accounts.erasing import erase_own_account
from games.accounts.exporting import export_account
from games.downloads import attachment
from games.web.forms.settings import ErasureForm

from .base import SignedInView, refusals_beside


class DownloadView(SignedInView):
    def get(self, request: HttpRequest) -> HttpResponse:
        return attachment(export_account(self.player), "account.json", "application/json")


class EraseView(SignedInView):
    def get(self, request: HttpRequest) -> HttpResponse:
        return render(request, "web/settings/erase.html", {"form": ErasureForm()})

    def post(self, request: HttpRequest) -> HttpResponse:
        form = ErasureForm(request.POST)
        if form.is_valid():
            with refusals_beside(form, "address"):
                erase_own_account(self.player, form.cleaned_data["address"])
                logout(request)
                messages.success(request, "Your account and your mail are erased.")
                return redirect("front")
        return render(request, "web/settings/erase.html", {"form": form}, status=400)
