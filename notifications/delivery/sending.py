"""Hand letters to the mail server. One counts as sent only once the server has taken it."""

import logging
import smtplib
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from engine.briefing.sections import Key, Section, choices_in
from games import stopping
from games.jobs import Sorted, noting_failure
from games.log import store
from games.log.timeline import Timeline
from games.models import Clock, Notice, NoticeKind, Seat
from games.models.queues import TableQueue
from games.play.deadlines import AWAITED_MAIL, told
from games.play.outages import WORTH_TELLING
from games.rates import DAY
from games.write.notices import enqueue_notices, from_remarks, notices_enqueued, to_remarks
from notifications.faults import MailFault, Step
from notifications.models import Letter
from notifications.outgoing.contents import KINDS, Stale, Urgency
from notifications.outgoing.letters import put_off_if_routine, write
from notifications.outgoing.quotas import has_room, is_one_too_many
from notifications.reading import Blame, blame_for

from . import bounces, returns
from .courier import Courier, Rejected
from .message import begin_picture, message_of
from .returns import LONGEST_IN_THE_POST
from .slots import Slots

logger = logging.getLogger(__name__)
_AWAITED = tuple(kind for kinds in AWAITED_MAIL.values() for kind in kinds)
_BOARDS = [name for name, kind in KINDS.items() if kind.replaces_boards]

# How many letters of a run may be in flight: in all, and to one domain.
MOST_IN_FLIGHT, MOST_PROMPTS_IN_FLIGHT = (8, 2), (16, 8)
# How long a server may take before the next letter goes on a connection of its own.
_PATIENCE_SECONDS = 0.05
_OUTRUN_SECONDS = 2
_OUTAGE_SECONDS = 5
# Until when each game is left alone that moves faster than its prompts are written.
_outrun: dict[UUID | None, float] = {}
# Ends a sender's pause: a letter has landed, or there may be a new prompt.
_news = threading.Event()


class Sender:
    """Hands letters over, and goes on with the next while a server keeps one of them waiting."""

    def __init__(self) -> None:
        # Each courier has a slot, whether it is idle here or in flight.
        self._slots = Slots()
        self._couriers: list[Courier] = []
        self._in_flight: dict[Future[str], tuple[Letter, Courier]] = {}
        # A server that is down is not waited for again by each letter of a backlog.
        self._outage, self._tried_at = "", 0.0
        self._has_passed_over = False
        self.sent_at_once = 0

    def sort_letter(
        self, kind: str, game_id: UUID | None, league: UUID | None, reader: int, address: str
    ) -> Sorted | None:
        """None while too many letters to its domain are in flight. Prompts have room kept."""
        domain, is_prompt = address.rpartition("@")[2], kind == NoticeKind.PROMPT
        flying = [letter.address for letter, _ in self._in_flight.values()]
        near = sum(each.endswith(f"@{domain}") for each in flying)
        most, most_near = MOST_PROMPTS_IN_FLIGHT if is_prompt else MOST_IN_FLIGHT
        if address in flying or len(flying) >= most or near >= most_near:
            return None
        place = self.sort_notice(kind, game_id, league, reader)
        return place and place._replace(groups=(domain,))

    def sort_notice(
        self, kind: str, game_id: UUID | None, league: UUID | None, reader: int
    ) -> Sorted | None:
        """Readers take turns, and then their games. All the mail of a league shares one turn."""
        owners = (league or reader, game_id)
        return None if self._is_resting(game_id) else Sorted(KINDS[kind].urgency, owners)

    def find_courier(self) -> bool:
        """Before a letter is taken, so that one who has a connection free can take it instead."""
        if not self._couriers and self._slots.take():
            self._couriers.append(Courier())
        self._has_passed_over |= not self._couriers
        return bool(self._couriers)

    def pause(self) -> bool:
        """With nothing to do for now. Says whether to look at the queues again."""
        is_more, self._has_passed_over = self._has_passed_over, False
        if not (is_more or self._in_flight):
            return False
        _news.wait(_PATIENCE_SECONDS)
        _news.clear()
        return True

    def write(self, notice: Notice) -> None:
        """A prompt would be next anyway, so it goes at once if there is room for it."""
        if written := write(notice, self._has_room_for, begin_picture):
            self.sent_at_once += 1
            with noting_failure(written.letter):
                self.send(*written)

    def send(self, letter: Letter, past: Timeline | None = None) -> None:
        if is_overtaken(letter):
            drop(letter)
            if letter.kind == NoticeKind.PROMPT and letter.attempts == 1:
                _outrun[letter.game_id] = time.monotonic() + _OUTRUN_SECONDS
        elif bounces.is_stopped(letter.address):
            held = "Not sent: mail to this address is stopped, because it kept coming back."
            letter.change(due_at=None, undeliverable_at=timezone.now(), error=held)
            bounces.tell_creator(letter)
            note_departure(letter)
        elif is_one_too_many(letter):
            _keep_from_stranger(letter)
        elif not has_room(KINDS[letter.kind].urgency, letter):
            _turn_away(letter, "It waits for room in the daily limit, GLACIERPOST_DAILY_MAILS.")
        elif self._outage and time.monotonic() < self._tried_at + _OUTAGE_SECONDS:
            _turn_away(letter, self._outage)
        else:
            self._outage = ""
            self._hand_over(letter, past)
            self._tried_at = time.monotonic()

    def wait(self, seconds: float) -> bool:
        """Note what became of the letters that land by then. Says whether any was in flight."""
        self._slots.renew()
        if not self._in_flight:
            return False
        for future in wait(self._in_flight, seconds, FIRST_COMPLETED).done:
            letter, courier = self._in_flight.pop(future)
            self._couriers.append(courier)
            with noting_failure(letter):
                self._land(letter, future)
        return True

    def close(self) -> None:
        while self.wait(_PATIENCE_SECONDS):
            pass
        for courier in self._couriers:
            courier.close()
        self._slots.release()

    def _is_resting(self, game_id: UUID | None) -> bool:
        if is_resting := time.monotonic() < _outrun.get(game_id, 0):
            self._has_passed_over = True
        else:
            _outrun.pop(game_id, None)
        return is_resting

    def _has_room_for(self, letter: Letter) -> bool:
        place = self.sort_letter(
            letter.kind, letter.game_id, letter.league, letter.player_id, letter.address
        )
        return place is not None and letter.kind == NoticeKind.PROMPT and self.find_courier()

    def _hand_over(self, letter: Letter, past: Timeline | None) -> None:
        try:
            self._couriers[-1].open()
        except MailFault as fault:
            self._note(letter, fault)
            return
        message, courier = message_of(letter, past), self._couriers.pop()
        future = _in_background(lambda: courier.carry(message))
        future.add_done_callback(lambda _: end_the_pause())
        self._in_flight[future] = letter, courier
        wait([future], _PATIENCE_SECONDS)
        self.wait(0)

    def _land(self, letter: Letter, future: Future[str]) -> None:
        try:
            provider_id = future.result()
        except MailFault as fault:
            self._note(letter, fault)
        else:
            # Only the local inbox shows the HTML again, and it is most of a letter's size.
            letter.change(
                due_at=None,
                sent_at=timezone.now(),
                error="",
                provider_id=provider_id,
                html=letter.html if settings.LOCAL_INBOX else "",
            )
            returns.forget_those_before(letter)
            logger.info("Letter %s (%s) was sent", letter.pk, letter.kind)
        if letter.due_at is None:
            note_departure(letter)

    def _note(self, letter: Letter, fault: MailFault) -> None:
        problem = f"{fault.step}: {fault}"
        logger.warning("Letter %s was not sent: %s", letter.pk, problem)
        if isinstance(fault, Rejected):
            bounces.count_bounce(letter, problem)
            letter.change(due_at=None)
            return
        if _is_hopeless(letter, fault):
            letter.change(due_at=None, undeliverable_at=timezone.now(), error=problem)
            bounces.tell_creator(letter)
        elif _is_a_plain_no(fault):
            _turn_away(letter, problem)
        else:
            letter.fail(problem)
        if fault.step is not Step.SEND:
            self._outage = problem


def _is_hopeless(letter: Letter, fault: MailFault) -> bool:
    """Its recipient has been refused for days, as for a full mailbox. That counts as no bounce.

    A relay that refuses everybody may use the same words, so it must have taken mail for others,
    unless the same question has proved undeliverable before.
    """
    now = timezone.now()
    is_old = now - letter.created_at > LONGEST_IN_THE_POST
    is_refused = isinstance(fault.__cause__, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError)
    if not (is_old and is_refused) or blame_for(str(fault)) is Blame.OURS:
        return False
    same = Letter.objects.filter(game=letter.game_id, decision=letter.decision, kind__in=_AWAITED)
    if same.filter(address=letter.address, undeliverable_at__isnull=False).exists():
        return True
    # A day ago at the latest, since a relay that has just been mended may defer it once more.
    meanwhile = Letter.objects.filter(sent_at__range=(letter.created_at + WORTH_TELLING, now - DAY))
    return meanwhile.exclude(address=letter.address).exists()


def _is_a_plain_no(fault: MailFault) -> bool:
    """Unlike silence or a dropped connection, after which the server may have the mail."""
    answers = (smtplib.SMTPResponseException, smtplib.SMTPRecipientsRefused)
    return fault.step is not Step.SEND or isinstance(fault.__cause__, answers)


def _turn_away(letter: Letter, problem: str) -> None:
    letter.change(turned_away=F("turned_away") + 1)
    letter.fail(problem)


def _keep_from_stranger(letter: Letter) -> None:
    """A question waits for tomorrow. Anything else would only pile up, to be sent without end."""
    if letter.kind in (*_AWAITED, NoticeKind.LEAGUE_INVITATION):
        _turn_away(letter, "It waits: its address has agreed to nothing, and has had enough today.")
    else:
        letter.change(due_at=None, error="", text="", html="")
        note_departure(letter)


def _in_background(work: Callable[[], str]) -> Future[str]:
    """A daemon thread: an executor's would keep a stopping process alive while a server hangs."""
    future: Future[str] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, name="courier", daemon=True).start()
    return future


def end_the_pause() -> None:
    _news.set()


@receiver(notices_enqueued)
def _hear_of_prompts(notices: Sequence[Notice], **_: object) -> None:
    if any(each.kind == NoticeKind.PROMPT and each.game_id not in _outrun for each in notices):
        transaction.on_commit(end_the_pause)


def post_due_mail() -> int:
    """Write notices up and send letters, a step at a time. Counts the letters that were due."""
    with closing(Sender()) as sender:
        whose = ("kind", "game", "league", "player")
        notices = TableQueue(Notice, sender.write, whose, sender.sort_notice)
        letters = TableQueue(Letter, sender.send, (*whose, "address"), sender.sort_letter)
        while not stopping.is_set():
            to_send = letters.turns()
            if to_send and not sender.find_courier():
                to_send = []
            is_prompt = to_send and to_send[0].rank == Urgency.PROMPT
            to_write = [] if is_prompt else notices.turns()
            # A prompt that is still to be written may overtake the letter that is next.
            if to_send:
                to_write = [turn for turn in to_write if turn.goes_before(to_send[0])]
            if to_write:
                if not (to_write[0].rank == Urgency.EXTRA and put_off_if_routine(to_write[0].pk)):
                    notices.do_first(to_write)
            elif to_send:
                letters.do_first(to_send)
            elif not sender.pause():
                break
            sender.wait(0)
    return letters.done + sender.sent_at_once


def is_overtaken(letter: Letter) -> bool:
    if letter.game_id is None:
        return False
    stale = KINDS[letter.kind].stale
    if stale is Stale.ONCE_DECIDED:
        return store.load(letter.game_id).decision != letter.decision
    if stale is Stale.ONCE_SEAT_IS_SETTLED and letter.error:
        return not Seat.objects.filter(game=letter.game_id, player=letter.player_id, awaited=True)
    lasting = _lasting(letter)
    if lasting and letter.may_have_arrived:
        return False  # Sent again it is the same mail, whereas a new one would say it twice.
    if KINDS[letter.kind].answers_mail and letter.decision and not lasting:
        return store.load(letter.game_id).decision != letter.decision
    if stale is Stale.AFTER_A_LATER_BOARD or (letter.kind == NoticeKind.RECEIPT and letter.routine):
        later = Letter.objects.filter(player=letter.player_id, pk__gt=letter.pk, kind__in=_BOARDS)
        return later.filter(game=letter.game_id, position__gt=letter.position or 0).exists()
    return False


@transaction.atomic
def drop(letter: Letter) -> None:
    """What its reader must still hear goes back into the queue."""
    deleted, _ = Letter.objects.filter(pk=letter.pk, attempts=1, error="").delete()
    # An earlier try may have arrived unconfirmed, and then its token must go on working.
    dropped = deleted or letter.change_unless_done(due_at=None, error="", text="", html="")
    if dropped and (lasting := _lasting(letter)):
        again = Notice(
            kind=NoticeKind.RECEIPT if letter.routine else NoticeKind.ANSWER,
            player=letter.player,
            game=letter.game,
            remarks=to_remarks(lasting),
            solicited=bool(letter.thread),
            thread=letter.thread,
        )
        enqueue_notices([again])


def _lasting(letter: Letter) -> list[Section]:
    """Choices, hints and previews are about one decision, and pass with it."""
    said = from_remarks(letter.remarks)
    told = [each for each in said if each.lines and each.key is not Key.FLEETING]
    return [each for each in told if not choices_in([each])]


def note_departure(letter: Letter) -> None:
    """This only saves waiting for the sweep, which would find the same."""
    stages = [stage for stage, kinds in AWAITED_MAIL.items() if letter.kind in kinds]
    if letter.game_id and stages:
        clocks = Clock.objects.filter(game=letter.game_id, player=letter.player_id)
        clock = clocks.filter(decision=letter.decision, stage__in=stages).first()
        # The letter may have come back already.
        if clock and not is_in_the_post(clock):
            told(clock)


def is_in_the_post(clock: Clock) -> bool:
    """However long that lasts: a letter that its reader's side refuses is given up on."""
    return any(each.exists() for each in _unsent(clock))


def is_held_up(clock: Clock) -> bool:
    """Unlike a prompt that waits for its reader's digest."""
    late = {"created_at__lte": timezone.now() - WORTH_TELLING}
    return any(each.filter(**late).exclude(error="").exists() for each in _unsent(clock))


def _unsent(clock: Clock) -> list[QuerySet[Any]]:
    awaited = {"game": clock.game_id, "player": clock.player_id}
    kinds = AWAITED_MAIL[clock.stage]
    # Notices first: one may turn into its letter between the two looks.
    unsent = [
        model.objects.filter(**awaited, kind__in=kinds, due_at__isnull=False)
        for model in (Notice, Letter)
    ]
    digests = Letter.objects.filter(player=clock.player_id, kind=NoticeKind.DIGEST)
    return [*unsent, digests.filter(due_at__isnull=False, parts__icontains=str(clock.game_id))]
