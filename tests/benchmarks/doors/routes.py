"""Every route of the API and every page, called with the fuzz tests' sound requests."""

import base64
import json
import re
from functools import cache, partial

from django.apps import apps
from django.conf import settings
from django.contrib import messages
from django.http import QueryDict
from django.test import Client

from games.admin.site import site
from games.play.orders import OwnOrders
from games.players import access
from games.web.game.plan import mark_of
from notifications.inbox.views import secret
from notifications.outgoing.subscriptions import unsubscribe_url
from tests.fuzz.test_api import sound_body
from tests.fuzz.test_pages import sound_fields
from tests.fuzz.world import OTHER_ADDRESS
from tests.notifications.post import compose
from tests.permissions.table import API, GAME, GAME_API, LEAGUE, SIGN_IN
from tests.permissions.test_who_may import PATHS_OF_PATTERNS, ROUTES, ROWS, client_for, outcome

from . import visits as v
from .timing import Door, Failure
from .walk import SECRET

_PASSWORD = "a password of some length"


def _with_a_sign_in_link(visit):
    access.ask_for_link(visit.player.email)
    visit.values["secret"] = access.open_links().get().secret


def _with_a_leagues_link(visit):
    visit.values["secret"] = visit.league.link


def _with_a_password(visit):
    visit.player.refresh_from_db()
    visit.player.set_password(_PASSWORD)
    visit.player.save()
    visit.values |= {"username": visit.player.email, "password": _PASSWORD}


def _with_a_token(visit):
    access.issue_token(visit.player)
    visit.values["number"] = visit.player.api_tokens.get().pk


def _in_the_inbox(visit):
    visit.values |= {"secret": secret(), "number": visit.club.prompt.pk, "reply": "status"}


def _on_an_admins_row(model, visit):
    """Ann, the long game, or else a row of the list."""
    known = {"player": visit.club.ann.pk, "game": visit.game_id}.get(model._meta.model_name)
    key = known or site.get_model_admin(model).get_queryset(None).last().pk
    visit.values |= {"object_id": key, "_selected_action": key, "confirmed": key}


def _planning_a_step(visit):
    visit.values |= {"key": "next", "draft": "pawns competition, migration"}


def _dropping_a_step(visit):
    v.with_an_order(visit)
    visit.values["of"] = mark_of(OwnOrders(visit.hosted, visit.player).queued[0])


def _both(method, ending, *arrangements):
    """A game's route, and the form on its page."""
    return {f"{method} {GAME_API}{ending}": arrangements, f"POST {GAME}{ending}": arrangements}


_ORGANISING = (v.as_organiser, v.before_the_league)
_ERASING = (v.for_all_there_is, v.giving(address="ann@example.org"))
# What must be so for a row to be granted. The others need nothing.
_ARRANGED = {
    **_both("POST", "/join", v.invited, v.giving(text="Ann")),
    **_both("POST", "/decline", v.invited),
    **_both("POST", "/invite", v.declined, v.giving(text="zed@example.org")),
    **_both("POST", "/uninvite", v.inviting),
    **_both("POST", "/undo", v.having_moved),
    **_both("POST", "/substitute", v.giving(text="zed@example.org")),
    **_both("POST", "/resume", v.paused),
    **_both("POST", "/rewind", v.one_move_back),
    **_both("POST", "/nudge", v.as_rival),
    **_both("POST", "/link", v.offering_a_seat, v.giving(on=1)),
    **_both("POST", "/rematch", v.once_over),
    **_both("POST", "/retry", v.once_over),
    f"DELETE {GAME_API}/pause": (v.asking_to_pause,),
    f"DELETE {GAME_API}/resume": (v.asking_to_resume,),
    f"DELETE {GAME_API}/rewind": (v.asking_to_rewind,),
    f"DELETE {GAME_API}/abandon": (v.asking_to_abandon,),
    f"DELETE {GAME_API}/orders/<int:number>": (v.with_an_order,),
    f"GET {GAME_API}/silences": (v.in_execution, v.as_organiser),
    f"GET {GAME_API}/review": (v.once_over,),
    f"GET {GAME}/history/review": (v.once_over,),
    f"GET {GAME}/history/review/<int:seq>": (v.once_over,),
    f"POST {GAME}/unqueue": (v.with_an_order,),
    f"POST {GAME}/plan": (_planning_a_step,),
    f"POST {GAME}/drop": (_dropping_a_step,),
    f"POST {GAME}/pause": (lambda visit: visit.values.update(text=v.soon()),),
    f"POST {GAME}/withdraw": (v.asking_to_pause,),
    f"POST {GAME}/deadline": (v.in_execution, v.as_organiser, v.giving(hours=48)),
    f"POST {GAME}/publish": (v.giving(public=1),),
    f"POST {GAME}/hints": (v.giving(hints=0),),
    f"POST {GAME}/name": (v.giving(text="Annie"),),
    f"POST {GAME}/read": (v.giving(line=10**8),),
    f"POST {GAME}/back": (v.away, v.for_all_there_is),
    f"POST {API}me/away": (v.for_all_there_is,),
    f"POST {API}me/back": (v.away, v.for_all_there_is),
    f"POST {API}me/away/cancel": (v.booked,),
    f"POST {API}me/erase": _ERASING,
    "POST settings/erase": _ERASING,
    "POST settings/away": (v.for_all_there_is,),
    "POST settings/back": (v.away, v.for_all_there_is),
    "POST settings/cancel-absence": (v.booked,),
    "POST settings/add-address": (v.giving(address="ann@home.example"),),
    "POST settings/hooks": (v.giving(url="https://hooks.example/more"),),
    "POST settings/tokens/<int:number>/revoke": (_with_a_token,),
    "POST tables/<uuid:id>/join": (v.offered_a_seat, v.giving(text="Ann")),
    "GET join/<slug:secret>": (v.offered_a_seat,),
    "POST join/<slug:secret>": (v.offered_a_seat, v.giving(text="Ann")),
    "GET sign-in": (v.as_stranger,),
    "POST sign-in": (v.as_stranger, v.giving(email="ann@example.org")),
    "GET sign-in/<slug:secret>": (_with_a_sign_in_link, v.as_stranger),
    "POST sign-in/<slug:secret>": (_with_a_sign_in_link, v.as_stranger),
    "GET leagues/join/<slug:secret>": (_with_a_leagues_link, v.as_stranger),
    "POST leagues/join/<slug:secret>": (_with_a_leagues_link, v.as_stranger),
    f"POST {API}{LEAGUE}/join": (v.before_the_league,),
    f"POST {LEAGUE}/join": (v.before_the_league,),
    f"PATCH {API}{LEAGUE}": (v.as_organiser,),
    f"DELETE {API}{LEAGUE}": (*_ORGANISING, v.for_all_there_is),
    f"POST {API}{LEAGUE}/start": (*_ORGANISING, v.for_all_there_is),
    f"POST {API}{LEAGUE}/players": _ORGANISING,
    f"PUT {API}{LEAGUE}/players/<int:entry>": (*_ORGANISING, v.about_an_entry),
    f"DELETE {API}{LEAGUE}/players/<int:entry>": (v.as_organiser, v.about_an_entry),
    f"POST {LEAGUE}/start": (*_ORGANISING, v.for_all_there_is),
    f"POST {LEAGUE}/call-off": (*_ORGANISING, v.for_all_there_is),
    f"POST {LEAGUE}/invite": _ORGANISING,
    f"POST {LEAGUE}/drop": (v.as_organiser, v.about_an_entry),
    f"POST {LEAGUE}/last-day": (v.as_organiser, v.for_all_there_is),
    f"POST {LEAGUE}/publish": (v.as_organiser, v.for_all_there_is, v.giving(on=1)),
    f"POST {LEAGUE}/link": (v.as_organiser, v.giving(on=1)),
    "POST unsubscribe/<str:signed>": (v.giving(**{"List-Unsubscribe": "One-Click"}),),
    "GET admin/password/": (v.as_stranger,),
    "POST admin/password/": (_with_a_password, v.as_stranger),
    "POST admin/accounts/player/": (v.giving(action="export"),),
}
# The same rows again, where they have other work to do.
_VARIANTS = {
    f"GET {GAME}": {
        "in Execution": (v.in_execution,),
        "after one's own move": (v.having_moved,),
        "the organiser's": (v.in_execution, v.as_organiser),
        "once it is over": (v.once_over,),
    },
    f"GET {GAME}/table": {"in Execution": (v.in_execution,)},
    f"GET {GAME_API}/plan": {"in Execution": (v.in_execution,)},
    f"GET {GAME_API}/events": {"of an animal": (v.giving(query="animal={animal}"),)},
    f"GET {GAME}/history/events": {"of a tile": (v.giving(query="tile=D4"),)},
    f"GET {GAME}/history/<int:seq>": {"once it is over": (v.once_over,)},
    f"GET {LEAGUE}": {"the organiser's": (v.as_organiser,), "before its start": _ORGANISING},
    f"GET {API}{LEAGUE}": {"the organiser's": (v.as_organiser,)},
    "GET games": {"an organiser's": (v.as_organiser,)},
    "POST admin/accounts/player/": {"erasing": (v.giving(action="erase"), v.for_all_there_is)},
}

_THINKS, _PICTURE, _WHOLE = "the bot thinks", "a picture", "a whole export or audit"
# From the number of bare views alone.
_EXEMPT = {
    f"GET {GAME_API}/hint": _THINKS,
    f"POST {GAME}/hint": _THINKS,
    # The bots rank each step's moves, on a forecast that alone may take longer than the cap.
    f"GET {GAME_API}/plan": _THINKS,
    f"GET {GAME_API}/board.png": _PICTURE,
    f"GET {GAME_API}/board.svg": _PICTURE,
    "GET inbox/<slug:secret>/<int:number>/board.png": _PICTURE,
    **{f"GET {game}/{what}": _WHOLE for game in (GAME, GAME_API) for what in ("export", "record")},
    f"GET {GAME_API}/audit": _WHOLE,
    f"GET {GAME}/history/audit": _WHOLE,
    f"GET {API}me/export": _WHOLE,
    "GET settings/download": _WHOLE,
    "POST admin/accounts/player/": _WHOLE,
    "POST admin/password/": "a password's hash is slow on purpose",
}
# These have no other answer for anybody: the admin changes nothing, and the rest catch mistakes.
_REFUSED = {
    r"GET admin/.*/(add|delete)/$|GET admin/autocomplete/": 403,
    r"GET \^api|GET admin/(r/|\(\?P<url>)": 404,
    r"GET admin/login/": SIGN_IN,
}
# The permissions' table tries both methods on these. Only one of them does anything.
_IDLE = (
    r"GET (anymail/|admin/logout/)"
    r"|POST admin(?!/(password|logout|accounts/player|notifications/\w+|games/(botturn|review))/$)"
)
_PARAMETER = re.compile(r"<\w+:(\w+)>")


def _doors():
    for row in ROWS:
        if not re.match(_IDLE, row):
            yield _named(row), _door(row, _ARRANGED.get(row, ()), _EXEMPT.get(row, ""))
        for variant, arrangements in _VARIANTS.get(row, {}).items():
            yield f"{_named(row)}, {variant}", _door(row, arrangements, _EXEMPT.get(row, ""))


def _named(row):
    return _PARAMETER.sub(lambda name: name[1].upper(), row.replace(" ", " /"))


def _door(row, arrangements, exemption):
    method, route = row.split(" ")
    usual = [] if "<uuid:id>" in route else [v.without_a_game]
    if route.startswith("admin"):
        usual.append(v.as_organiser)
        if model := re.match(r"admin/(games|accounts|notifications)/(\w+)/", route):
            usual.append(partial(_on_an_admins_row, apps.get_model(*model.groups())))
    elif route.startswith("inbox/"):
        usual.append(_in_the_inbox)
    elif route.endswith("/audit"):
        usual.append(v.for_the_whole_log)
    call = partial(_request, method, route)
    return Door(call, (*usual, *arrangements), not exemption, exemption, is_query=method == "GET")


def unknown():
    """Routes with no row, and rows of this module's tables with no route."""
    timed = {row.split(" ")[1] for row in ROWS if not re.match(_IDLE, row)}
    return sorted({*ROUTES} - timed | {*_ARRANGED, *_VARIANTS, *_EXEMPT} - {*ROWS})


def _request(method, route, visit, watch):
    hosted, club = visit.hosted, visit.club
    values = {"id": visit.game_id, "seq": hosted.situation.seq, "league": visit.league.id}
    values |= {"tile": "D4", "animal": club.planning.script.animals[0], "topic": "blight"}
    values |= {"player": club.ann.pk, "hook": club.hook.pk, "email": OTHER_ADDRESS, "number": 1}
    values |= {"route": "postmark/inbound/", "content_type_id": 1, "object_id": 1, "query": ""}
    values["signed"] = unsubscribe_url(club.ann, hosted.game).rpartition("/")[2]
    values |= visit.values
    filled = _PARAMETER.sub(lambda name: str(values[name[1]]), route)
    path = f"/{PATHS_OF_PATTERNS.get(route, filled)}"
    client = client_for(visit.player and visit.player.email)
    client.handler = _handler()
    send = _sender(client, method, route, visit, values["query"].format(**values))
    with watch.running():
        answer = send(path)
    if problem := _problem(f"{method} {route}", answer, client):
        raise Failure(problem)
    return len(answer.content)


@cache
def _handler():
    """A new one would load the middleware within the time that is measured."""
    return Client().handler


def _sender(client, method, route, visit, query):
    hosted, move = visit.hosted, visit.table and visit.table.next_move
    if route == "metrics":
        return partial(client.get, headers={"Authorization": f"Bearer {settings.METRICS_TOKEN}"})
    if route.startswith("anymail/"):
        mail = {"RawEmail": compose("status", From=visit.player.email).decode()}
        login = {"Authorization": f"Basic {base64.b64encode(SECRET.encode()).decode()}"}
        return partial(client.post, data=mail, content_type="application/json", headers=login)
    if route.startswith(API) and method != "GET":
        body = sound_body(_operations()[method, _PARAMETER.sub(r"{\1}", route)], hosted) or {}
        own = {"moves": [move], "seen": hosted.situation.seq, "draws": []} | visit.values
        body |= {name: own[name] for name in body.keys() & own.keys()}
        if "players" in body and route.endswith("leagues"):
            body["players"] = [each.email for each in visit.club.members]
        return partial(
            client.generic, method, data=json.dumps(body), content_type="application/json"
        )
    # A form posts no None, which is the decision of a game that asks nothing.
    fields = {name: each or 0 for name, each in sound_fields(route, hosted).items()}
    if route.endswith(("/move", "/try", "/preview")):
        fields["text"] = move
    if method == "POST":
        return partial(client.post, data=fields | visit.values)
    return partial(client.get, data=fields if route.endswith("/preview") else QueryDict(query))


@cache
def _operations():
    paths = Client().get(f"/{API}schema").json()["paths"]
    return {
        (method.upper(), path.removeprefix("/")): operation["operationId"]
        for path, methods in paths.items()
        for method, operation in methods.items()
    }


def _problem(row, answer, client):
    """A form that is refused also ends in a redirect, and leaves its reason for the next page."""
    got = outcome(answer)
    if wanted := next((each for rows, each in _REFUSED.items() if re.match(rows, row)), None):
        return "" if got == wanted else f"it answers {got}, and not {wanted}"
    if got == SIGN_IN or answer.status_code >= 400:
        errors = re.findall(r"error[^>]*>(?:<li>)?([^<]+)", answer.text) or [answer.text[:200]]
        return f"it answers {got}: {' '.join(errors)}"
    *_, note = client.session.get("game_note", [{}])
    said = [
        each for each in messages.get_messages(answer.wsgi_request) if each.level > messages.SUCCESS
    ]
    return note["text"] if note.get("refused") else " ".join(map(str, said))


DOORS = dict(_doors())
