"""What all pages share: they show only the columns they name, change nothing, and stay quick."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest, ValidationError
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from games.background.jobs import Job

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
    Pages = Paginator[Any]
else:
    ModelAdmin, Pages = admin.ModelAdmin, Paginator

MOST_COUNTED = 10_000


class CappedPages(Pages):
    """Counting a large table takes longer than all the rest of the page."""

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return int(rows.order_by().values("pk")[:MOST_COUNTED].count())


class ReadOnlyAdmin(ModelAdmin):
    paginator = CappedPages
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()
    ordering: ClassVar[tuple[str, ...]] = ("-pk",)
    lookups: tuple[str, ...] = ()

    class Media:
        css = {"all": ["admin/operator.css"]}

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django allows any column, and `?seed__startswith=` would spell a seed out."""
        return lookup in self.lookups

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Any:
        """Django lets an empty `_to_field` past its check, and then looks for that field."""
        return super().get_object(request, object_id, from_field or None)

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Django looks the ticked rows up without checking that they are keys."""
        try:
            for key in request.POST.getlist(ACTION_CHECKBOX_NAME):
                self.opts.pk.run_validators(self.opts.pk.to_python(key))
        except ValidationError as error:
            raise BadRequest("A ticked row has no such key.") from error
        return super().response_action(request, *args, **kwargs)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class JobAdmin(ReadOnlyAdmin):
    """Lists only the work that has failed or is overdue."""

    heading: str
    actions = ["retry"]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"title": self.heading})

    @admin.display(description="next try")
    def next_try(self, job: Job) -> Any:
        return job.due_at or "given up"

    def retriable(self, jobs: QuerySet[Any]) -> QuerySet[Any]:
        return jobs

    @admin.action(description="Try again now")
    def retry(self, request: HttpRequest, jobs: QuerySet[Any]) -> None:
        chosen = jobs.count()
        due = self.retriable(jobs).update(due_at=timezone.now(), attempts=0)
        left = f" Undeliverable, and left alone: {chosen - due}." if chosen > due else ""
        self.message_user(request, f"Due again now: {due}.{left}")


def link_to(row: Model) -> str:
    page = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])
    return format_html('<a href="{}">{}</a>', page, row)
