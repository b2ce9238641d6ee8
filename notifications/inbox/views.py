from django.contrib.auth import login
from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from games.accounts.models import Player
from games.text import one_line
from games.web.policy import allow_inline_styles
from notifications.models import Letter
from notifications.outgoing.picture import picture_of

from .access import require_secret
from .replying import reply
from .showing import inline_html

MAX_LISTED = 200


@require_GET
@never_cache
def letters(request: HttpRequest, secret: str) -> HttpResponse:
    require_secret(secret)
    to = one_line(request.GET.get("to", "")).lower()
    sent = Letter.objects.filter(sent_at__isnull=False).only(
        "address", "subject", "kind", "sent_at"
    )
    listed = (sent.filter(address=to) if to else sent).order_by("-pk")[:MAX_LISTED]
    return render(request, "inbox/letters.html", {"secret": secret, "to": to, "letters": listed})


@require_POST
def visit(request: HttpRequest, secret: str) -> HttpResponse:
    """Whoever reads this inbox could read a sign-in link in it, so none is needed."""
    require_secret(secret)
    login(request, get_object_or_404(Player, email=one_line(request.POST.get("to", ""))))
    return redirect("my-games")


@require_http_methods(["GET", "POST"])
@never_cache
def letter(request: HttpRequest, secret: str, number: int) -> HttpResponse:
    require_secret(secret)
    shown = get_object_or_404(Letter, pk=number, sent_at__isnull=False)
    if request.method == "POST":
        newest = Letter.objects.filter(player=shown.player).aggregate(pk=Max("pk"))["pk"]
        reply(shown, request.POST.get("reply", ""))
        return redirect("inbox-next", secret, newest)
    plain = request.GET.get("part") == "plain"
    html = "" if plain else inline_html(shown, reverse("inbox-picture", args=[secret, number]))
    context = {"secret": secret, "to": shown.address, "letter": shown, "html": html}
    return allow_inline_styles(render(request, "inbox/letter.html", context))


@require_GET
@never_cache
def picture(request: HttpRequest, secret: str, number: int) -> HttpResponse:
    require_secret(secret)
    png = picture_of(get_object_or_404(Letter, pk=number, sent_at__isnull=False))
    if png is None:
        raise Http404
    return HttpResponse(png, content_type="image/png")


@require_GET
@never_cache
def next_letter(request: HttpRequest, secret: str, number: int) -> HttpResponse:
    """Waits for the answer to a reply, and opens it."""
    require_secret(secret)
    last = get_object_or_404(Letter, pk=number)
    newer = Letter.objects.filter(player=last.player, pk__gt=number, sent_at__isnull=False)
    if answer := newer.order_by("-pk").first():
        return redirect("inbox-letter", secret, answer.pk)
    return render(request, "inbox/waiting.html", {"secret": secret, "to": last.address})
