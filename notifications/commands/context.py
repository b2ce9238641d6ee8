"""One mail's commands as they run, and the notices that answer it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import islice
from typing import Any, Self
from uuid import UUID

from django.utils import timezone

from engine.briefing.sections import Choice, Item, Key, Line, Offer, Section, choices_in
from engine.rules.names import Element, Row
from games.accounts.models import Player
from games.errors import HintsOff, InvalidRequest, Refused, TooOften
from games.log import store
from games.log.hosted import HostedGame
from games.models import Notice, NoticeKind
from games.models.game import MAX_TEXT_LENGTH
from games.play.bots import Hint
from games.write.notices import enqueue_notices, to_remarks
from notifications.grammar import OPENING_WORDS, Command, is_command
from notifications.grammar.layout import SIGN_OFF
from notifications.grammar.play import Send
from notifications.grammar.prose import as_talk, chat_in, own_text
from notifications.models import IncomingMail, Letter, Outcome
from notifications.outgoing.contents import KINDS
from notifications.outgoing.contents.figures import figures_in

MAX_LINES_SHOWN = 5
_LONGEST_SHOWN = 120
_MOST_WORDS_OF_A_COMMAND = 12
_GAME_WORD = re.compile("|".join([r"[a-g][1-7](?:[ns]?[ew]|[ns])?", "pass", *Row, *Element]))


class NothingToDo(Exception):
    def __init__(self, reasons: list[Line], prose: Sequence[str], *, was_meant: bool) -> None:
        self.reasons, self.prose, self.was_meant = reasons, prose, was_meant


@dataclass
class CommandContext:
    player: Player
    game_id: UUID | None
    decision: int | None
    """What the mail that was replied to had asked."""
    position: int | None = None
    """The seq of the board that it showed."""
    receipt: list[Line] = field(default_factory=list)
    """What was done. A player who has turned receipts off does not get this alone."""
    answer: list[Section] = field(default_factory=list)
    """What was asked for, or must not be missed."""
    changed: bool = False
    """It did something that cannot be done again and again, as a responder in a loop would."""
    routine: bool = False
    """It made moves or gave orders just as written, so its receipt waits for a later mail."""
    at_once: bool = False
    """Its receipt has something to check, such as how words were read, and so does not wait."""
    by_number: bool = False
    """It picked steps of a plan by their numbers, so its writer has seen no order's text."""
    read_as: Line | None = None
    """How its own words were read, to be told if the move is played."""
    prompt_again: int | None = None
    status_wanted: bool = False
    fetched: set[UUID] = field(default_factory=set)
    """The games that `status` named. Each sends its prompt, or its board."""
    aside: list[Section] = field(default_factory=list)
    """What is about no one game, and so goes in a mail that belongs to none."""
    letter: Letter | None = None
    """The mail that was replied to."""
    league_id: UUID | None = None
    """That of the mail replied to, or else the last that a command named."""
    held: dict[UUID | None, list[Command]] = field(default_factory=dict)
    """The commands that wait for a confirmation, by their game."""
    asks_first: list[Line] | None = None
    """Set if all its commands wait, since they are only our reading of it: what to say of that."""
    mail: IncomingMail | None = None
    most_answers: Mapping[Outcome, int] = field(default_factory=dict)
    """How many mails of a day are answered, if a machine seems to write them."""
    typed: Sequence[str] = ()
    """The lines that its commands were read from."""
    echoes: bool = False
    """It only repeats an absence, as an out-of-office reply to our receipt would."""
    hint: Hint | TooOften | HintsOff | None = None
    """Worked out before the mail's transaction, if the mail asks for one."""
    passed_over: Sequence[str] = ()
    """Lines of the mail that stand below its signature or inside a quotation."""
    unread_parts: Sequence[str] = ()
    received_at: datetime = field(default_factory=timezone.now)
    thread: list[str] = field(default_factory=list)
    """The Message-IDs that an answer refers to."""
    game_as_read: HostedGame | None = None
    """Set only while the lines are read, when nothing is changed and one load serves all."""
    declines: bool = False
    """It says no to what the mail replied to had asked, so nothing waits for a confirmation."""

    @property
    def game(self) -> UUID:
        if self.game_id is None and self.letter and self.letter.parts:
            raise InvalidRequest(
                "Begin that line with the handle of its game, as the digest shows."
            )
        if self.game_id is None:
            raise InvalidRequest("That belongs to a game. Send it in reply to a mail of that game.")
        return self.game_id

    def afresh(self) -> Self:
        """A copy with nothing done or told yet."""
        return replace(self, receipt=[], answer=[], fetched=set(), aside=[], held={})

    def hosted(self) -> HostedGame:
        """The game as it is now. A writer who has no seat there is refused."""
        if self.game_as_read is None:
            return HostedGame.of(self.player, self.game)
        self.game_as_read.seat_of(self.player)
        return self.game_as_read

    def watched(self) -> HostedGame:
        """For what its organiser may ask too."""
        if self.game_as_read is None:
            return HostedGame.of_member(self.player, self.game)
        self.game_as_read.require_member(self.player)
        return self.game_as_read

    @property
    def runs_the_table(self) -> bool:
        try:
            return self.watched().may_run(self.player)
        except Refused:
            return False

    def turn_to(self, game_id: UUID) -> None:
        """The lines below, and the answer, belong to another game, which has asked nothing."""
        self.game_id, self.changed = game_id, True
        self.decision = self.position = self.prompt_again = None
        # Their pictures would be drawn from the wrong game's log.
        self.answer = [each for each in self.answer if not figures_in([each])]

    def did(self, line: Line) -> None:
        self.changed = True
        self.receipt.append(line)

    def noted(self, line: Line) -> None:
        self.receipt.append(line)

    def tell(self, title: str, *lines: Line, key: Key | None = None) -> None:
        if (section := Section(title, list(lines), key)) not in self.answer:
            self.answer.append(section)

    def show(self, key: Key) -> None:
        """Asks for what is worked out only when the mail is written."""
        self.tell("", key=key)

    def tell_aside(self, title: str, *lines: Line) -> None:
        self.aside = [section for section in self.aside if section.title != title]
        self.aside.append(Section(title, list(lines)))

    def tell_anew(self, title: str, *lines: Line) -> None:
        """In place of what an earlier line of the same mail had told under this title."""
        self.answer = [section for section in self.answer if section.title != title]
        self.tell(title, *lines)


Handlers = dict[type[Command], Callable[[CommandContext, Any], None]]


def send_answer(context: CommandContext, prose: Sequence[str] = ()) -> None:
    only_elsewhere = any((context.aside, context.fetched, context.held)) and not (
        context.receipt or context.answer
    )
    offer, prose = ([], prose) if only_elsewhere else _chat_offered(context, prose)
    # A signature below `games` is not worth a second mail.
    lines = [
        *context.receipt,
        *_left_out(context, prose, only_meant=only_elsewhere),
    ]
    answered = context.answer if context.game_id else [*context.answer, *context.aside]
    if context.changed:
        answered = [*map(_unnumbered, answered)]
    sections = [*([Section("Your reply", lines, Key.REPLY)] if lines else []), *answered, *offer]
    sections.sort(key=lambda section: section.key is not Key.ANSWERS)
    kind = NoticeKind.ANSWER if answered else NoticeKind.RECEIPT
    notices = [_notice(context, kind, sections)] if sections else []
    if notices and kind is NoticeKind.RECEIPT:
        notices[0].at_once = bool(offer) or not _can_wait(context, prose)
    if context.prompt_again:
        notices.append(_notice(context, NoticeKind.PROMPT, [], context.prompt_again))
    elif context.status_wanted:
        notices.append(_notice(context, NoticeKind.STATUS, []))
    if context.aside and context.game_id:
        notices.append(_notice(replace(context, game_id=None), NoticeKind.ANSWER, context.aside))
    enqueue_notices([*notices, *_fetched(context)])


def _unnumbered(section: Section) -> Section:
    """A preview or hint above a move was for a decision that the move has answered."""
    lines = [Offer(e.move, e.effect) if isinstance(e, Choice) else e for e in section.lines]
    return Section(section.title, lines, section.key) if choices_in([section]) else section


def _fetched(context: CommandContext) -> Iterator[Notice]:
    """Looked at only now, since the mail's own moves may have changed who is asked."""
    if not context.fetched:
        return
    for seat in context.player.seats.filter(game__in=context.fetched):
        decision = store.load(seat.game_id).decision if seat.awaited else None
        kind = NoticeKind.PROMPT if decision else NoticeKind.STATUS
        yield _notice(replace(context, game_id=seat.game_id), kind, [], decision or 0)
    for game in context.player.organised.filter(id__in=context.fetched):
        yield _notice(replace(context, game_id=game.id), NoticeKind.STATUS, [])


def _can_wait(context: CommandContext, prose: Sequence[str]) -> bool:
    worried = context.letter is not None and KINDS[context.letter.kind].is_worrying
    misses_something = context.unread_parts or any(map(is_command, context.passed_over))
    is_doubtful = context.at_once or worried or misses_something or any(map(looks_meant, prose))
    return context.routine and not is_doubtful


def looks_meant(line: str) -> bool:
    """Unlike a greeting, a signature or a long disclaimer."""
    found = islice(re.finditer(r"\w+", line.lower()), _MOST_WORDS_OF_A_COMMAND + 1)
    words = [word[0] for word in found]
    if not 0 < len(words) <= _MOST_WORDS_OF_A_COMMAND:
        return False
    return words[0] in OPENING_WORDS or any(map(_GAME_WORD.fullmatch, words))


def send_refusal(
    context: CommandContext, reasons: Sequence[Line], prose: Sequence[str] = ()
) -> None:
    offer, prose = _chat_offered(context, prose)
    lines = [*reasons, *_left_out(context, prose)]
    section = Section("Nothing was played or changed", lines, Key.REFUSED)
    answers = [each for each in context.answer if each.key is Key.ANSWERS]
    enqueue_notices([_notice(context, NoticeKind.REFUSAL, [*answers, section, *offer])])


def _chat_offered(
    context: CommandContext, prose: Sequence[str]
) -> tuple[list[Section], Sequence[str]]:
    """The offer to pass its chat on, and the lines that are still to be listed as skipped."""
    chat = chat_in(prose, context.typed) if prose and context.game_id else []
    if not 0 < len(text := as_talk(chat)) <= MAX_TEXT_LENGTH or not _has_listeners(context):
        return [], prose
    lines: list[Line] = [
        Item("Nobody else has seen", f"\u2039{text}\u203a", Key.CHAT, text),
        Offer(Send.verb, "says it to the table.", lead="Replying"),
    ]
    offered = set(chat)
    skipped = [line for line in prose if line not in offered or looks_meant(line)]
    return [Section("For the table?", lines, Key.CHAT)], skipped


def _has_listeners(context: CommandContext) -> bool:
    try:
        return len(context.hosted().players) > 1
    except Refused:
        return False


def shortened(line: str) -> str:
    """A player's own words, in marks that no command is read through."""
    return f"\u2039{line if len(line) <= _LONGEST_SHOWN else line[:_LONGEST_SHOWN] + '...'}\u203a"


def _left_out(
    context: CommandContext, prose: Sequence[str], *, only_meant: bool = False
) -> list[Line]:
    """All of the mail that was not acted on. What looks as if it was meant is shown first."""
    misplaced = [*filter(is_command, context.passed_over)]
    told = set(misplaced)
    skipped = [line for line in (*prose, *context.passed_over) if line not in told]
    skipped = [line for line in skipped if not SIGN_OFF.fullmatch(line)]
    if only_meant:
        skipped = [*filter(looks_meant, skipped)]
    skipped.sort(key=looks_meant, reverse=True)
    lists = (
        ("Skipped, since it stands below your signature or in a quotation", misplaced),
        ("Skipped as no command", skipped),
        ("Not read, since only the mail's own text is", context.unread_parts),
    )
    return [Item(label, _listed(lines)) for label, lines in lists if lines]


def _listed(lines: Sequence[str]) -> str:
    more = len(lines) - MAX_LINES_SHOWN
    shown = ", ".join(map(shortened, lines[:MAX_LINES_SHOWN]))
    return shown + (f" and {more} more." if more > 0 else ".")


def _notice(
    context: CommandContext, kind: NoticeKind, sections: list[Section], seq: int = 0
) -> Notice:
    return Notice(
        kind=kind,
        player=context.player,
        game_id=context.game_id,
        league=None if context.game_id else context.league_id,
        seq=seq,
        solicited=True,
        thread=context.thread,
        remarks=to_remarks(sections),
    )


def yes_or_no(lines: Sequence[str]) -> NothingToDo:
    """For an answer to an invitation that is neither."""
    reasons: list[Line] = [
        Item(you_wrote(lines), "That is no plain yes or no. Do you want to play?"),
        Offer("yes", "takes the seat.", lead="Replying"),
        Offer("no", "turns it down.", lead="Replying"),
    ]
    return NothingToDo(reasons, [], was_meant=True)


def you_wrote(lines: Sequence[str]) -> str:
    return f"You wrote {shortened(' '.join(own_text(lines)))}"
