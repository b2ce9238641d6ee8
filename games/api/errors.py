"""Each refusal's status and code."""

from textwrap import shorten

from django.core.exceptions import SuspiciousOperation
from drf_standardized_errors.handler import ExceptionHandler
from rest_framework.exceptions import APIException, ParseError, ValidationError

from engine.errors import AmbiguousMove, IllegalMove, MalformedMove
from games import errors
from games.text import one_line

_LONGEST_QUOTE = 200

_ANSWERS: dict[type, tuple[int, str]] = {
    errors.NotAllowed: (403, "not_allowed"),
    errors.NotYourTurn: (403, "not_your_turn"),
    errors.NoSuchGame: (404, "no_such_game"),
    errors.NoSuchEvent: (404, "no_such_event"),
    errors.NoSuchOrder: (404, "no_such_order"),
    errors.NoPosition: (404, "no_position"),
    errors.WrongMoment: (409, "wrong_moment"),
    errors.StaleDecision: (409, "stale_decision"),
    errors.KeyReused: (422, "idempotency_key_reused"),
    errors.LimitReached: (429, "limit_reached"),
    MalformedMove: (422, "malformed_move"),
    AmbiguousMove: (422, "ambiguous_move"),
    IllegalMove: (422, "illegal_move"),
}


class RefusalHandler(ExceptionHandler):
    def convert_known_exceptions(self, exc: Exception) -> Exception:
        match exc:
            case errors.InvalidRequest():
                return ValidationError(str(exc))
            case errors.MoveRefused():
                return _refusal(exc.error, f'"{_quoted(exc.move)}" was refused: {exc}')
            case errors.Refused():
                return _refusal(exc, str(exc))
            case SuspiciousOperation():
                return ParseError(str(exc))
        return super().convert_known_exceptions(exc)


def _refusal(cause: Exception, detail: str) -> APIException:
    status, code = next(_ANSWERS[kind] for kind in type(cause).__mro__ if kind in _ANSWERS)
    refusal = APIException(detail, code)
    refusal.status_code = status
    return refusal


def _quoted(move: str) -> str:
    return shorten(one_line(move), _LONGEST_QUOTE)
