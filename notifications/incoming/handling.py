"""What becomes of a stored mail. Its effects and its outcome are committed together."""

import hashlib
import json
import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from django.db import IntegrityError, transaction
from django.utils import timezone

from engine.briefing.sections import Item, Key, Line
from games.accounts.models import Player
from games.errors import Refused
from games.jobs import by_owner
from games.models import Game, NoticeKind
from games.models.queues import TableQueue
from games.players import other_addresses
from games.rates import most
from games.write.notices import from_remarks
from notifications.commands import account
from notifications.commands.context import CommandContext, send_answer
from notifications.commands.moves import think_ahead
from notifications.commands.questions import list_games
from notifications.delivery import bounces, returns
from notifications.faults import presentable
from notifications.grammar import is_command
from notifications.models import IncomingMail, Letter, Outcome
from notifications.outgoing import subscriptions, threads
from notifications.reading import MAX_BYTES, Blame, Kind, Reading, read
from notifications.reading.limits import room_for

from . import exposure
from .loops import closing_words, gist_of
from .replies import PlayerReply, refuse, replies_in
from .storage import letter_answered, worth_keeping

logger = logging.getLogger(__name__)

# For unreadable words that a machine seems to repeat, and for its other mail.
MAX_ANSWERS = {
    Outcome.UNREADABLE: most("UNREADABLE_MAILS", 5),
    Outcome.ANSWERED: most("IDLE_MAILS", 40),
}
_TOO_LARGE = f"Your mail was not read because it has more than {MAX_BYTES:,} bytes."
_REVOKED = (
    "You replied to a mail from before your seat was handed over or your invitation withdrawn, "
    "which no longer counts."
)
_FORGED = (
    "A reply to one of your mails was not accepted: our mail server found that it was not sent by "
    "the address that it names (it failed the DMARC check). If it was yours, send it through your "
    "own address's mail service, or use the game's page. If not, do nothing."
)
_MOST_QUOTED = 3
# A reply is read again if its game moves meanwhile. The last reading stands: a move names its
# decision and an order its board, so neither is applied to a position that its writer did not see.
_MOST_READINGS = 3

_Action = list[PlayerReply] | Callable[[], Outcome]


def handle_stored_mail() -> int:
    """Senders take turns, and each one's mail is read in the order in which it came."""
    return TableQueue(IncomingMail, _handle_in_turn, ["envelope_sender"], by_owner).run()


def _handle_in_turn(mail: IncomingMail) -> None:
    with room_for(len(mail.raw)):
        _handle(mail)


def _handle(mail: IncomingMail) -> None:
    reading, letter = _read(mail)
    player = letter.player if letter else Player.objects.with_address(reading.sender)
    context = _context(mail, reading, letter, player) if player and not player.is_closed else None
    for readings_left in reversed(range(_MOST_READINGS)):
        # Before the transaction, which on SQLite holds up every move.
        action = _action(reading, letter, context)
        with transaction.atomic():
            replies = action if isinstance(action, list) else []
            if readings_left and any(reply.is_overtaken() for reply in replies):
                continue
            outcome = _settle(mail, reading, letter, context, action)
        if outcome:
            logger.info("Incoming mail %s %s", mail.pk, outcome.label)
        return


def _read(mail: IncomingMail) -> tuple[Reading, Letter | None]:
    looked_up: list[Letter | None] = []

    def our_texts(header: Reading) -> list[str]:
        looked_up.append(letter := letter_answered(header))
        return _texts_answered(header, letter) if letter else []

    reading = read(
        bytes(mail.raw),
        is_command=is_command,
        envelope_sender=mail.envelope_sender,
        envelope_recipients=mail.envelope_recipients,
        our_texts=our_texts,
    )
    if mail.oversized:
        reading = replace(reading, lines=(), problem=_TOO_LARGE)
    if reading.is_forged:
        reading = replace(reading, sender="")
    return reading, looked_up[0] if looked_up else letter_answered(reading)


def _settle(
    mail: IncomingMail,
    reading: Reading,
    letter: Letter | None,
    context: CommandContext | None,
    action: _Action,
) -> Outcome | None:
    """None if a worker that outlived its lease has handled it meanwhile."""
    unhandled = IncomingMail.objects.filter(pk=mail.pk, outcome="")
    player, gist = context.player if context else None, gist_of(reading.lines)
    done = {"due_at": None, "error": "", "raw": worth_keeping(mail, reading)}
    try:
        with transaction.atomic():
            fingerprint = _fingerprint(mail, reading, letter)
            if not unhandled.update(due_at=None, fingerprint=fingerprint, gist=gist):
                return None
    except IntegrityError:
        repeated = unhandled.update(outcome=Outcome.REPEATED, player=player, **done)
        return Outcome.REPEATED if repeated else None
    mail.gist = gist
    if isinstance(action, list):
        outcome = min((reply.carry_out() for reply in action), key=list(Outcome).index)
    else:
        outcome = action()
    if context and letter and reading.kind is Kind.TYPED:
        exposure.retire_what_was_shown(context, letter, reading, bytes(mail.raw))
    if player and _is_from(player, reading):
        bounces.resume(player)
        _note_arrival(letter)
    mail.change(outcome=outcome, player=player, **done)
    return outcome


def _texts_answered(reading: Reading, letter: Letter) -> list[str]:
    """That of the letter, and of the last few before it in the thread, which may be quoted too."""
    texts = [letter.text]
    if earlier := [each for each in reading.references if each != letter.message_id]:
        thread = letter.player.letters.filter(message_id__in=earlier).order_by("-pk")
        texts += thread.values_list("text", flat=True)[:_MOST_QUOTED]
    return [*filter(None, texts)]


def _is_from(player: Player, reading: Reading) -> bool:
    return reading.kind is Kind.TYPED and player.owns(reading.sender)


def _context(
    mail: IncomingMail, reading: Reading, letter: Letter | None, player: Player
) -> CommandContext:
    context = CommandContext(player, None, None, received_at=mail.created_at, mail=mail)
    context.most_answers = MAX_ANSWERS
    if letter and not letter.revoked:
        context.letter, context.game_id = letter, letter.game_id
        context.decision, context.position = letter.decision, letter.position
        context.league_id = letter.league
    if _is_from(player, reading):
        context.thread = threads.thread_of(reading, letter.message_id if letter else None)
        context.passed_over, context.unread_parts = reading.passed_over, reading.unread_parts
        context.hint = think_ahead(letter, reading.lines)
    return context


def _action(reading: Reading, letter: Letter | None, context: CommandContext | None) -> _Action:
    """What is to be done with the mail. Nothing is changed yet."""
    # Whatever its kind: an app that unsubscribes for its user marks the mail as automatic.
    if named := subscriptions.named_by_subject(reading.subject):
        return partial(_unsubscribe, *named)
    if reading.kind is not Kind.TYPED:
        return partial(_from_a_machine, reading, letter)
    if context is None:
        return lambda: Outcome.STRANGER
    if letter is None:
        return partial(_without_token, context)
    if letter.exposed_at:
        return partial(refuse, context, Outcome.UNPROVEN, [exposure.NO_LONGER_COUNTS])
    if reading.is_forged:
        return partial(refuse, context, Outcome.UNPROVEN, [_FORGED])
    if letter.kind == NoticeKind.ADDRESS:
        return partial(_to_confirmation, context, letter, reading)
    if reading.sender != letter.address and not context.player.owns(reading.sender):
        return partial(_from_another_address, context, letter, reading)
    if problem := _REVOKED if letter.revoked else reading.problem:
        return partial(refuse, context, Outcome.UNREADABLE, [problem])
    return replies_in(context, letter, reading.spaced_lines)


def _unsubscribe(player: Player, game: Game) -> Outcome:
    account.unsubscribe_by_link(player, game)
    return Outcome.ANSWERED


def _from_a_machine(reading: Reading, letter: Letter | None) -> Outcome:
    # A letter that is exposed was answered, so it arrived.
    if letter is None or letter.exposed_at:
        return Outcome.AUTOMATIC
    if reading.kind is Kind.HARD_BOUNCE:
        problem = f"The address takes no mail: {presentable(reading.reason)}"
        bounces.count_bounce(letter, problem, is_hearsay=True)
        return Outcome.BOUNCE
    if reading.blame is Blame.OURS:
        returns.note_return(letter, reading.reason)
        return Outcome.BOUNCE
    return Outcome.AUTOMATIC


def _note_arrival(letter: Letter | None) -> None:
    """A reply shows that an unconfirmed letter arrived, so its remarks need not be told again."""
    if letter and letter.due_at:
        letter.change(remarks=[])


def _fingerprint(mail: IncomingMail, reading: Reading, letter: Letter | None) -> str:
    # Each delivery gains its own trace headers, so the bytes count only when there is no id.
    identity = reading.message_id or hashlib.sha256(mail.raw).hexdigest()
    parts = json.dumps([identity, reading.sender, letter and letter.pk, reading.lines])
    return hashlib.sha256(parts.encode()).hexdigest()


def _from_another_address(context: CommandContext, letter: Letter, reading: Reading) -> Outcome:
    sender = reading.sender
    if _offers(letter, sender) and account.agrees(reading.lines, sender):
        return _add_forwarded(context, letter, sender)
    origin = f"{sender or 'no readable address'}, which is not your address."
    reasons = [
        Item("A reply to one of your mails came from", origin),
        Item("If that was you", f"send it again from {letter.address}."),
    ]
    if sender:
        how = f"reply to this mail from {letter.address} with 'address add {sender}'."
        reasons += [_offer(sender), Item("Or", how)]
        reasons.append(Item("If that was not you", "do nothing, and pass this mail on to nobody."))
    return refuse(context, Outcome.UNPROVEN, reasons)


def _offer(sender: str) -> Item:
    how = f"reply to this mail from {sender} with 'address confirm'."
    return Item("To use both addresses", how, Key.ADDRESS, sender)


def _offers(letter: Letter, sender: str) -> bool:
    """Only the mail that names the sender will do: any other may have been passed on to them."""
    if letter.revoked or timezone.now() - letter.created_at > other_addresses.LIFETIME:
        return False
    lines = (line for section in from_remarks(letter.remarks) for line in section.lines)
    return any(isinstance(e, Item) and (e.key, e.about) == (Key.ADDRESS, sender) for e in lines)


def _add_forwarded(context: CommandContext, letter: Letter, sender: str) -> Outcome:
    player = letter.player
    try:
        other_addresses.add(player, sender)
    except Refused as refusal:
        return _tell_owner(context, sender, Item(sender, str(refusal)))
    # The offer is spent, so an address that is removed cannot come back by it.
    letter.change(remarks=[])
    news = "confirmed. Replies from it count from now on, so send your last one again."
    account.tell(player, Item(sender, news))
    bounces.resume(player)
    return Outcome.ACTED


def _without_token(context: CommandContext) -> Outcome:
    if (closing := closing_words(context, Outcome.UNPROVEN)) is not None:
        context.tell(
            "Nothing was played or changed",
            "Your mail was not a reply to one of ours, and anybody can put your address on a mail. "
            "For a move, reply to that game's prompt. For anything else, reply to this mail.",
            *closing,
        )
        list_games(context)
        send_answer(context)
    return Outcome.UNPROVEN


def _to_confirmation(context: CommandContext, letter: Letter, reading: Reading) -> Outcome:
    if reading.sender != letter.address:
        return _not_confirmed(context, letter, "the reply came from another address.")
    if not account.agrees(reading.lines, letter.address):
        return _not_confirmed(context, letter, "the reply did not hold the line 'address confirm'.")
    if (why := account.confirm(letter.player, letter.address)) is None:
        return Outcome.ACTED
    return _tell_owner(context, letter.address, why)


def _tell_owner(context: CommandContext, address: str, why: Line) -> Outcome:
    """Only an address's owner may learn that it has one."""
    return _tell_of_address(context, Player.objects.with_address(address) or context.player, why)


def _not_confirmed(context: CommandContext, letter: Letter, why: str) -> Outcome:
    return _tell_of_address(context, letter.player, Item(f"{letter.address} is not confirmed", why))


def _tell_of_address(context: CommandContext, reader: Player, why: Line) -> Outcome:
    if (closing := closing_words(context, Outcome.UNPROVEN)) is not None:
        account.tell(reader, why, *closing)
    return Outcome.UNPROVEN
