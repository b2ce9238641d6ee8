"""Waiting for the service to catch up, and reading what it then holds."""

import email.parser
import time
from uuid import UUID

from .records import Aftermath, Job
from .spelling import spell_out
from .stage.deployment import LEASE_SECONDS

# Work that is due and stays untouched for this long has been forgotten.
QUIET_SECONDS = 10 * LEASE_SECONDS
LONGEST_SECONDS = 900
_WORK = ["games_notice", "games_botturn", "games_hookcall"]
_WORK += ["notifications_letter", "notifications_incomingmail", "notifications_withheldmail"]
_UNSETTLED = {
    **dict.fromkeys(_WORK, "due_at IS NOT NULL OR error <> ''"),
    # A clock is never done, but none may be overdue or have stopped.
    "games_clock": "due_at <= {now} OR (due_at IS NULL AND stage <> 'expired')",
    # Nor is the mailbox, but it must have been read since the last reply.
    "notifications_mailbox": "due_at IS NOT NULL AND (polled_at IS NULL OR polled_at < '{begun}')",
}
_JOBS = " UNION ALL ".join(
    f"SELECT '{table}', id, error, due_at, due_at > {{now}} FROM {table} WHERE {unsettled}"
    for table, unsettled in _UNSETTLED.items()
)


def settle(store, cause_a_mail):
    """The jobs that are left once there are none, or nothing happens to them any more.

    A letter that came back is shown until mail leaves again, which with no play it would not.
    """
    begun = changed = time.monotonic()
    before, has_caused_a_mail = None, False
    with store.connect() as database:
        (moment,) = database.execute(f"SELECT {store.NOW}").fetchone()
        while jobs := set(database.execute(_JOBS.format(now=store.NOW, begun=moment))):
            if not has_caused_a_mail and all(_has_come_back(*job[:3]) for job in jobs):
                cause_a_mail()
                has_caused_a_mail = True
            now = time.monotonic()
            if jobs != before or any(is_pausing for *_, is_pausing in jobs):
                before, changed = jobs, now
            if now - changed > QUIET_SECONDS or now - begun > LONGEST_SECONDS:
                break
            time.sleep(0.2)
    return [Job(*job[:3]) for job in sorted(jobs, key=lambda job: job[:2])]


def _has_come_back(table, id, error):
    return table == "notifications_letter" and error.startswith("came back")


def gather(deployment, api, records, unsettled):
    games = records.games
    events = {id: list(api.every(seats[0], f"/games/{id}/events")) for id, seats in games.items()}
    audit = deployment.run("verify-all")
    with deployment.database.connect() as database:

        def column(query):
            return [value for (value,) in database.execute(query)]

        mails = database.execute("SELECT raw, outcome FROM notifications_incomingmail").fetchall()
        return Aftermath(
            games={game: api.get(seats[0], f"/games/{game}") for game, seats in games.items()},
            events=events,
            spelled=spell_out(records.moves, events),
            game_ids=[str(UUID(str(id))) for id in column("SELECT id FROM games_game")],
            talk=column("SELECT text FROM games_chatline"),
            incoming=[(_message_id(raw), outcome) for raw, outcome in mails],
            unsettled=unsettled,
            audit_status=audit.returncode,
            audit_output=(audit.stdout + audit.stderr).strip(),
        )


def _message_id(raw):
    return email.parser.BytesHeaderParser().parsebytes(raw).get("Message-ID", "").strip()
