"""Mail that is stuck or has failed. No page shows a letter's text, a token or a link."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from games.admin.base import JobAdmin
from games.admin.site import site
from games.background.jobs import Job
from games.downloads import attachment
from games.models import Notice

from .faults import presentable
from .models import IncomingMail, Letter
from .operating import queue

_TRIES = ["created_at", "attempts", "next_try", "problem"]


class MailAdmin(JobAdmin):
    @admin.display(description="error")
    def problem(self, job: Job) -> str:
        return queue.problem_of(job)


@admin.register(Letter, site=site)
class LetterAdmin(MailAdmin):
    list_display = ["id", "address", "title", *_TRIES]
    fields = ["player", "address", "game", "kind", "title", "undeliverable_at", *_TRIES]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Letter]:
        return queue.stuck_letters()

    @admin.display(description="subject")
    def title(self, letter: Letter) -> str:
        return presentable(letter.subject)

    def retriable(self, jobs: QuerySet[Any]) -> QuerySet[Any]:
        return jobs.filter(undeliverable_at=None)


@admin.register(Notice, site=site)
class NoticeAdmin(MailAdmin):
    list_display = fields = ["id", "kind", "player", "game", *_TRIES]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        return queue.stuck_notices().select_related("player", "game")


@admin.register(IncomingMail, site=site)
class IncomingMailAdmin(MailAdmin):
    list_display = fields = ["id", "door", "sender", *_TRIES, "download"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[IncomingMail]:
        return queue.stuck_incoming()

    def get_urls(self) -> list[URLPattern]:
        raw = path("<int:pk>/raw/", site.admin_view(self._raw), name="raw_mail")
        return [raw, *super().get_urls()]

    def sender(self, mail: IncomingMail) -> str:
        return presentable(mail.envelope_sender or "unknown")

    def download(self, mail: IncomingMail) -> str:
        if not mail.error:
            return ""
        return format_html('<a href="{}">Raw mail</a>', reverse("admin:raw_mail", args=[mail.pk]))

    def _raw(self, request: HttpRequest, pk: int) -> HttpResponse:
        mail = get_object_or_404(queue.stuck_incoming().exclude(error=""), pk=pk)
        return attachment(bytes(mail.raw), f"incoming-{pk}.eml", "application/octet-stream")
