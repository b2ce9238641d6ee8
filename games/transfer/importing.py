"""Taking in an exported game: verified first, all or nothing, and with no mail unasked."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import IntegrityError, transaction

from games.audit import verify
from games.audit.chain import unhashed
from games.audit.envelope import open_envelope
from games.audit.hosting import Hosting
from games.clocks.winding import wind
from games.errors import InvalidRequest, WrongMoment
from games.log.format import entries_from
from games.log.situation import Situation, fold
from games.models import Event, Game
from games.models.game import MAX_NAME_LENGTH
from games.play.hosted import HostedGame
from games.play.notices import ask_bot
from games.play.projections import project
from games.play.rebuilding import rebuild
from games.play.sitting import sit
from games.text import clean_line

from .people import restore_people
from .prompting import prompt_awaited

UNNAMED = "Imported game"
# Near the ends of the calendar a moment cannot be stored, or shown in every time zone.
FIRST_YEAR, LAST_YEAR = 1970, 9000


def import_game(export: dict[str, Any], *, prompt: bool = False) -> HostedGame:
    if problem := verify(export).problem:
        raise InvalidRequest(str(problem))
    envelope = open_envelope(export)
    game_id = UUID(envelope.id)
    rows = [_row(game_id, event) for event in envelope.events]
    situation = fold(entries_from(row.body for row in rows))
    hosting = envelope.hosting or _for_spectators(situation)
    _check_years(envelope.events, hosting)
    with transaction.atomic():
        game = _create(game_id, hosting, datetime.fromisoformat(envelope.events[0]["at"]))
        Event.objects.bulk_create(rows)
        restore_people(game, situation, hosting)
        rebuild(game_id)
        hosted = _resume(game_id, hosting.left_to_bot)
        if prompt:
            # A reply to the old server's mail opens nothing here.
            prompt_awaited(hosted)
    return hosted


def _check_years(events: Sequence[dict[str, Any]], hosting: Hosting) -> None:
    moments: list[datetime | None] = [datetime.fromisoformat(event["at"]) for event in events]
    moments += [said.at for said in hosting.chat]
    for seat in filter(None, hosting.seats):
        moments += [seat.away_until, seat.agreed_to_abandon]
    for moment in filter(None, moments):
        if not FIRST_YEAR <= moment.year <= LAST_YEAR:
            raise InvalidRequest(
                f"{moment.isoformat()} is not in the years {FIRST_YEAR} to {LAST_YEAR}."
            )


def _row(game_id: UUID, event: dict[str, Any]) -> Event:
    body = unhashed(event)
    return Event(
        game_id=game_id, seq=event["seq"], kind=event["kind"], body=body, hash=event["hash"]
    )


def _for_spectators(situation: Situation) -> Hosting:
    """A player's export seats nobody, so only as a public game could it ever be seen."""
    if situation.revealed_seed is None:
        raise InvalidRequest(
            "This game is still on, and a player's export has neither its seed nor its people. "
            "Ask its operator for the output of `glacierpost export-game`."
        )
    return Hosting(
        name=UNNAMED,
        seed=situation.revealed_seed,
        public=True,
        seats=[None for _ in situation.seats],
        chat=[],
        left_to_bot=False,
    )


def _create(game_id: UUID, hosting: Hosting, created_at: datetime) -> Game:
    name = clean_line(hosting.name, "A game's name", MAX_NAME_LENGTH)
    try:
        return Game.objects.create(
            id=game_id, name=name, seed=hosting.seed, public=hosting.public, created_at=created_at
        )
    except IntegrityError:
        raise WrongMoment(f"The game {game_id} is on this server already.") from None


def _resume(game_id: UUID, left_to_bot: bool) -> HostedGame:
    with sit(game_id) as sitting:
        asked = sitting.situation.asked_seat
        if asked is not None and (left_to_bot or sitting.situation.seats[asked].bot):
            ask_bot(sitting)
            project(sitting)
        wind(sitting)
    return sitting
