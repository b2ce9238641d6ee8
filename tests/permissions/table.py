"""Every route of the service, and what each kind of visitor gets from it.

The game is Ann's, and Bob is asked. Every number in a path is that of something of Bob's.
The league is Bob's, and Ann has joined it. It is public when the game is.
A route with a secret in its path is tried with a wrong one.
"""

from typing import NamedTuple

SIGN_IN = "sent to sign in"
BACK = "sent on"


class Outcomes(NamedTuple):
    """A status, or where a redirect leads. The game is public only for the spectators."""

    stranger: int | str
    signed_in: int | str
    spectator: int | str
    signed_in_spectator: int | str
    other_player: int | str


def anybody(outcome=200):
    return Outcomes(*[outcome] * 5)


def accounts(outcome, refused):
    return Outcomes(refused, outcome, refused, outcome, outcome)


def spectators(refused):
    return Outcomes(refused, 404, 200, 200, 200)


def players(outcome, refused):
    return Outcomes(refused, 404, refused, 404, outcome)


API, GAME_API, GAME = "api/v1/", "api/v1/games/<uuid:id>", "games/<uuid:id>"

_OWN_ACCOUNT_BY_API = {
    "GET me": 200,
    "PATCH me": 200,
    "POST me/erase": 400,
    "GET me/export": 200,
    "POST me/addresses": 202,
    "DELETE me/addresses/<path:email>": 400,
    "POST me/away": 200,
    "POST me/away/cancel": 200,
    "POST me/back": 200,
    "GET me/stream": 200,
    "GET me/hooks": 200,
    "POST me/hooks": 400,
    "DELETE me/hooks/<uuid:hook>": 404,
    "POST me/hooks/<uuid:hook>/test": 404,
    "GET me/fellows": 200,
    "GET tables": 200,
    "GET leagues": 200,
    "GET ratings": 200,
    "GET facts": 200,
    "GET help": 200,
    "GET help/<str:topic>": 200,
    "GET games": 200,
    "POST games": 400,
    "POST leagues": 400,
    "POST games/learn": 201,
}
_WATCHING_BY_API = [
    *("", "/log", "/choices", "/events", "/positions/<int:seq>", "/board.svg", "/board.png"),
    *("/export", "/record", "/ledger", "/audit", "/history/moves", "/history/undone"),
    *("/history/tiles/<str:tile>", "/history/animals/<str:animal>", "/steps", "/stream"),
    *("/pause", "/rewind", "/resume", "/chances"),
]
_PLAYING_BY_API = {
    "PATCH ": 200,
    "POST /join": 200,
    "POST /decline": 409,
    "POST /invite": 409,
    "GET /abandon": 200,
    "POST /abandon": 200,
    "GET /chat": 200,
    "POST /chat": 201,
    "GET /memo": 200,
    "PUT /memo": 200,
    "POST /moves": 403,
    "POST /undo": 409,
    "POST /preview": 403,
    "POST /questions": 200,
    "GET /hint": 403,
    "GET /plan": 200,
    "GET /lesson": 200,
    "GET /orders": 200,
    "POST /orders": 201,
    "DELETE /orders": 200,
    "DELETE /orders/<int:number>": 404,
    "POST /resign": 200,
    "POST /substitute": 200,
    "POST /pause": 200,
    "POST /rewind": 409,
    "POST /resume": 409,
    **{f"DELETE /{motion}": 409 for motion in ("pause", "resume", "rewind", "abandon")},
    "POST /uninvite": 409,
    "POST /nudge": 200,
    "POST /link": 409,
    "DELETE /link": 200,
    "POST /rematch": 409,
    "POST /retry": 409,
}
_OWN_ACCOUNT = {
    "GET games": 200,
    "GET games/head": 200,
    "GET tables": 200,
    "GET leagues": 200,
    "GET ratings": 200,
    "GET leagues/new": 200,
    "POST leagues/new": 400,
    "GET games/new": 200,
    "POST games/new": 400,
    "GET games/learn": 200,
    "POST games/learn": BACK,
    "GET settings": 200,
    "POST settings": 400,
    "POST settings/time-zone": BACK,
    "GET settings/away": 200,
    "POST settings/away": BACK,
    "GET settings/cancel-absence": 200,
    "POST settings/cancel-absence": BACK,
    "GET settings/back": 200,
    "POST settings/back": BACK,
    "GET settings/add-address": 200,
    "POST settings/add-address": 400,
    "GET settings/remove-address": 200,
    "POST settings/remove-address": BACK,
    "GET settings/tokens": 200,
    "POST settings/tokens": 200,
    "POST settings/tokens/<int:number>/revoke": BACK,
    "GET settings/hooks": 200,
    "POST settings/hooks": 400,
    "POST settings/hooks/<uuid:hook>/test": BACK,
    "POST settings/hooks/<uuid:hook>/delete": BACK,
    "GET settings/download": 200,
    "GET settings/erase": 200,
    "POST settings/erase": 400,
}
_WATCHING = [
    *("", "/head", "/export", "/record", "/history", "/history/<int:seq>", "/history/ledger"),
    *("/history/moves", "/history/events", "/history/undone", "/history/audit"),
    *("/history/review", "/history/review/<int:seq>", "/table", "/earth.svg"),
]
_PLAYERS_PAGES = ["/preview", "/ask/resign", "/ask/substitute", "/ask/abandon"]
_PLAYERS_PAGES += ["/ask/pause", "/ask/rewind"]
GAME_FORMS = [
    *("/move", "/try", "/hint", "/undo", "/orders", "/unqueue", "/say", "/memo", "/join"),
    *("/decline", "/invite", "/back", "/publish", "/resign", "/substitute", "/abandon"),
    *("/pause", "/rewind", "/nudge", "/link", "/rematch", "/hints", "/plan", "/drop", "/read"),
    *("/retry", "/resume", "/withdraw", "/uninvite", "/deadline", "/name"),
]
LEAGUE = "leagues/<uuid:league>"
_IN_A_LEAGUE_BY_API = {
    "POST /join": 200,
    "POST /leave": 200,
    **dict.fromkeys(["PATCH ", "DELETE ", "POST /start", "POST /players"], 403),
    **dict.fromkeys(["PUT /players/<int:entry>", "DELETE /players/<int:entry>"], 403),
}
# A form that is refused comes back with 400.
_IN_A_LEAGUE = {
    "POST /join": BACK,
    "POST /leave": BACK,
    **dict.fromkeys(["POST /start", "POST /call-off", "POST /invite", "POST /drop"], 400),
    **dict.fromkeys(["POST /last-day", "POST /publish", "POST /link"], 400),
}
_OTHERS = {
    "GET leagues/join/<slug:secret>": anybody(404),
    "POST leagues/join/<slug:secret>": anybody(404),
    "GET healthz": anybody(),
    "GET livez": anybody(),
    "GET metrics": anybody(404),
    "GET api/v1/schema": anybody(),
    "GET api/v1/docs": anybody(),
    "GET ^api(?:/|$)": anybody(404),
    "GET ": anybody(),
    "GET rules": anybody(),
    "GET notation": anybody(),
    "GET sign-in": accounts(BACK, 200),
    "POST sign-in": anybody(BACK),
    "GET sign-in/sent": anybody(),
    "GET sign-in/<slug:secret>": anybody(410),
    "POST sign-in/<slug:secret>": anybody(410),
    "GET join/<slug:secret>": anybody(404),
    "POST join/<slug:secret>": anybody(404),
    "POST sign-out": anybody(BACK),
    "GET inbox/<slug:secret>": anybody(404),
    "POST inbox/<slug:secret>/visit": anybody(404),
    "GET inbox/<slug:secret>/<int:number>": anybody(404),
    "POST inbox/<slug:secret>/<int:number>": anybody(404),
    "GET inbox/<slug:secret>/<int:number>/board.png": anybody(404),
    "GET inbox/<slug:secret>/<int:number>/next": anybody(404),
    "GET anymail/<path:route>": anybody(401),
    "POST anymail/<path:route>": anybody(401),
    "GET unsubscribe/<str:signed>": anybody(404),
    "POST unsubscribe/<str:signed>": anybody(404),
    "GET admin": anybody(BACK),
    "POST admin": anybody(BACK),
    "GET admin/password/": anybody(),
    "POST admin/password/": anybody(),
    "GET admin/login/": accounts(403, SIGN_IN),
    "POST admin/login/": accounts(403, SIGN_IN),
    "GET admin/logout/": anybody(BACK),
    "POST admin/logout/": anybody(BACK),
}

# Django makes the admin's other routes, and they are all held to this.
OPERATORS_ONLY = anybody(SIGN_IN)

# Posted to by machines, which bring a credential of their own and no cookie.
WITHOUT_CSRF = ("api/", "^api", "anymail/", "unsubscribe/")


def _under(prefix, rows, outcomes):
    return {row.replace(" ", f" {prefix}"): outcomes(own) for row, own in rows.items()}


TABLE = {
    **_under(API, _OWN_ACCOUNT_BY_API, lambda own: accounts(own, 401)),
    **{f"GET {GAME_API}{path}": spectators(401) for path in _WATCHING_BY_API},
    **_under(GAME_API, _PLAYING_BY_API, lambda own: players(own, 401)),
    f"GET {GAME_API}/review": Outcomes(401, 404, 409, 409, 409),
    f"GET {GAME_API}/silences": players(403, 401),
    f"POST {GAME_API}/simulate": Outcomes(401, 404, 401, 200, 200),
    **_under("", _OWN_ACCOUNT, lambda own: accounts(own, SIGN_IN)),
    **{f"GET {GAME}{path}": spectators(SIGN_IN) for path in _WATCHING},
    **{f"GET {GAME}{path}": players(200, SIGN_IN) for path in _PLAYERS_PAGES},
    **{f"POST {GAME}{path}": players(BACK, SIGN_IN) for path in GAME_FORMS},
    f"GET {API}players/<int:player>": players(200, 401),
    "GET players/<int:player>": players(200, SIGN_IN),
    "POST tables/<uuid:id>/join": players(BACK, SIGN_IN),
    **{f"GET {API}{LEAGUE}{path}": spectators(401) for path in ("", "/standings.csv")},
    **{f"GET {LEAGUE}{path}": spectators(SIGN_IN) for path in ("", "/standings.csv")},
    **_under(API + LEAGUE, _IN_A_LEAGUE_BY_API, lambda own: players(own, 401)),
    **_under(LEAGUE, _IN_A_LEAGUE, lambda own: players(own, SIGN_IN)),
    **_OTHERS,
}

# Of a private game, an organiser gets what a signed-in spectator gets of a public one, and these.
# The API refuses them its players' other routes with 403, and a form says why on the page.
ORGANISER = {
    **{row.replace(" ", f" {GAME_API}"): 403 for row in _PLAYING_BY_API},
    **{f"POST {GAME}{path}": BACK for path in GAME_FORMS},
    f"PATCH {GAME_API}": 200,
    f"POST {GAME_API}/invite": 409,
    f"POST {GAME_API}/substitute": 400,
    f"POST {GAME_API}/uninvite": 409,
    f"GET {GAME_API}/silences": 200,
    f"POST {GAME_API}/chat": 201,
    f"POST {GAME_API}/questions": 200,
    f"POST {GAME_API}/pause": 200,
    f"POST {GAME_API}/resume": 409,
    f"POST {GAME_API}/abandon": 200,
    f"GET {GAME}/ask/pause": 200,
    f"POST {GAME_API}/nudge": 200,
    f"POST {GAME_API}/link": 409,
    f"DELETE {GAME_API}/link": 200,
    f"POST {GAME_API}/rematch": 409,
    f"POST {GAME_API}/retry": 409,
    f"GET {GAME}/ask/substitute": 200,
    f"GET {GAME}/ask/abandon": 200,
    "POST tables/<uuid:id>/join": BACK,
}
