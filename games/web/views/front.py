"""The pages that are the same for everybody."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.web.manual import chapter

from .base import PageView


class FrontView(PageView):
    def get(self, request: HttpRequest) -> HttpResponse:
        context = {"open": settings.OPEN_SIGNUP, "local_inbox": settings.LOCAL_INBOX}
        return render(request, "web/front.html", context)


class ManualView(PageView):
    def get(self, request: HttpRequest, name: str) -> HttpResponse:
        return render(request, "web/manual.html", {"chapter": chapter(name)})
