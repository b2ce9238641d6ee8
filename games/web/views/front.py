from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from .base import PageView


class FrontView(PageView):
    def get(self, request: HttpRequest) -> HttpResponse:
        return render(request, "web/base.html")
