"""Who gets into the admin, and what its pages share: they show little, and change nothing."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from django.conf import settings
from django.contrib import admin
from django.contrib.admin import AdminSite
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest, PermissionDenied, ValidationError
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme

from games.accounts.addresses import without_display_name
from games.accounts.models import Player
from games.errors import TooOften
from games.jobs import Job
from games.play.listing import PAGE_SIZE
from games.rates import PASSWORD_TRIES, count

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
    list_per_page = PAGE_SIZE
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

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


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


class PasswordForm(AdminAuthenticationForm):
    error_messages = {
        **AdminAuthenticationForm.error_messages,
        "invalid_login": "That is not an operator's address and password.",
    }

    def clean_username(self) -> str:
        return without_display_name(self.cleaned_data["username"])

    def clean(self) -> dict[str, Any]:
        """Too many tries get the answer of a wrong password, which shows nobody's account."""
        address = self.cleaned_data.get("username", "").lower()
        known = Player.objects.filter(email=address).values_list("pk", flat=True).first()
        try:
            count(PASSWORD_TRIES, f"account {known}")
        except TooOften:
            raise ValidationError(self.error_messages["invalid_login"]) from None
        return super().clean()


class OperatorSite(AdminSite):
    site_header = "Glacier Post"
    site_title = "Glacier Post"
    index_title = "The operator's view"
    login_form = PasswordForm

    def login(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if request.user.is_authenticated and not self.has_permission(request):
            raise PermissionDenied("This is for the service's operators.")
        wanted = request.GET.get("next", "")
        if not url_has_allowed_host_and_scheme(wanted, allowed_hosts=None):
            wanted = reverse("admin:index")
        return redirect_to_login(wanted, settings.LOGIN_URL)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """The menu says how much is stuck."""
        apps = super().get_app_list(request, app_label)
        for entry in (entry for app in apps for entry in app["models"]):
            page = self.get_model_admin(entry["model"])
            if isinstance(page, JobAdmin):
                entry["name"] = f"{page.heading} ({page.get_queryset(request).count()})"
        return apps

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [path("password/", self._by_password, name="by_password"), *super().get_urls()]

    def _by_password(self, request: HttpRequest) -> HttpResponse:
        return super().login(request)


site = OperatorSite()
site.disable_action("delete_selected")
