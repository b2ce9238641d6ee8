"""Table talk, which rides on the next mail, nudges and private memos. None is in the log."""

from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet, prefetch_related_objects
from django.utils import timezone

from engine.briefing.sections import Key, Section
from games.accounts.models import Player
from games.errors import LimitReached, WrongMoment
from games.log import store
from games.log.hosted import HostedGame
from games.log.lifecycle import Leave
from games.models import ChatLine, Memo, NoticeKind, TalkSeen
from games.models.game import MAX_TEXT_LENGTH
from games.models.statements import Unseen, read_row, read_rows, read_unseen
from games.rates import DAY, most, require_room_today
from games.text import clean_line, one_line
from games.write.hook_calls import enqueue_talk
from games.write.notices import notify, to_remarks
from games.write.transaction import change_game

from .lobby import require_playing

MAX_LINES_A_DAY = most("TALK", 30)
MAX_LINES_A_GAME = 1000
LONGEST_WAIT_FOR_A_RIDE = timedelta(minutes=30)


def say(player: Player, game_id: UUID, text: str) -> ChatLine:
    """An organiser may write too, and that is mailed without waiting. They read no answer."""
    # Under the game's lock ids rise in the order of commit, so a reader can resume after one.
    with change_game(game_id) as change:
        change.require_member(player)
        wait = timedelta(0) if change.only_runs(player) else LONGEST_WAIT_FOR_A_RIDE
        text = clean_line(text, "A line of table talk", MAX_TEXT_LENGTH)
        own = ChatLine.objects.filter(game=game_id, speaker=player)
        if own.count() >= MAX_LINES_A_GAME:
            raise LimitReached(f"A player may say {MAX_LINES_A_GAME:,} lines in one game.")
        require_room_today(
            own, MAX_LINES_A_DAY, f"A player may say {MAX_LINES_A_DAY} lines a day at one table."
        )
        line = ChatLine.objects.create(
            game_id=game_id,
            speaker=player,
            text=text,
            seq=change.situation.seq,
            mail_at=timezone.now() + wait,
        )
        store.mark_changed(game_id)
        enqueue_talk(line, [other for other in change.players if other != player])
        return line


def mail_waiting_talk() -> None:
    """One mail takes all that has been said by then. A reader who has had it all gets none."""
    due = ChatLine.objects.filter(mail_at__lte=timezone.now()).values_list("game", flat=True)
    for game_id in set(due):
        with change_game(game_id) as change:
            if ChatLine.objects.filter(game=game_id, mail_at__isnull=False).update(mail_at=None):
                notify(NoticeKind.TALK, _readers(change), change.game)


def _readers(hosted: HostedGame) -> list[Player]:
    situation = hosted.situation
    return [
        seat.player
        for seat, state in zip(hosted.seats, situation.seats, strict=True)
        if seat.player and state.joined and not (state.leave is Leave.RESIGNED and situation.live)
    ]


def nudge(player: Player, game_id: UUID) -> HostedGame:
    """Mail the question again to whoever is asked. Their clock is not touched."""
    with change_game(game_id) as change:
        change.require_member(player)
        require_playing(change)
        game, situation, now = change.game, change.situation, timezone.now()
        assert situation.asked_seat is not None
        asked = change.seats[situation.asked_seat].player
        if asked is None or not change.awaits(situation.asked_seat):
            raise WrongMoment("The bot is about to move, so there is nobody to nudge.")
        if asked == player:
            raise WrongMoment("It is your own move, so there is nobody to nudge.")
        if game.nudged_for == situation.decision and game.nudged_at and now - game.nudged_at < DAY:
            raise LimitReached(
                "They have been nudged for this move already. That can be done once a day.",
                (game.nudged_at + DAY - now).total_seconds(),
            )
        game.nudged_for, game.nudged_at = situation.decision, now
        game.save(update_fields=["nudged_for", "nudged_at"])
        seat = change.find_seat(player)
        animals = " and the ".join(situation.seats[seat.number].animals) if seat else ""
        who = f"The player of the {animals}" if seat else "The organiser"
        news = Section("A nudge", [f"{who} is looking forward to your move."], Key.FLEETING)
        remarks = to_remarks([news])
        notify(NoticeKind.NUDGE, [asked], game, seq=situation.decision, remarks=remarks)
    return change


def lines_of(game_id: UUID, after: int = 0) -> QuerySet[ChatLine]:
    lines = ChatLine.objects.filter(game=game_id, pk__gt=after)
    return lines.select_related("speaker", "game").order_by("pk")


def latest_lines(hosted: HostedGame, viewer: Player | None, count: int) -> list[ChatLine]:
    """Newest first. Whoever has no seat gets only what they wrote themselves."""
    whose = {} if hosted.find_seat(viewer) else {"speaker": viewer and viewer.pk}
    lines = read_rows(ChatLine, count, game=hosted.game.id, **whose)
    seated = {player.pk: player for player in hosted.players}
    for line in lines:
        line.game = hosted.game
        if line.speaker_id in seated:
            line.speaker = seated[line.speaker_id]
    prefetch_related_objects([line for line in lines if line.speaker_id not in seated], "speaker")
    return lines


def newest_line(game_id: UUID) -> int:
    """Its id, or 0."""
    line = read_row(ChatLine, game=game_id)
    return line.pk if line else 0


def unseen_talk(player: Player, game_id: UUID) -> Unseen:
    """What others have said since the game's page last showed the talk to this player."""
    return read_unseen(player.pk, [game_id])[game_id]


def mark_seen(player: Player, game_id: UUID, newest: int) -> None:
    """Up to the line with that id, since later ones have not been shown."""
    game = HostedGame.of(player, game_id).game
    if line := read_unseen(player.pk, [game_id], upto=newest)[game_id].newest:
        TalkSeen.objects.update_or_create(game=game, player=player, defaults={"line": line})


def keep_memo(player: Player, game_id: UUID, text: str) -> str:
    """Replaces the player's memo. An empty text clears it."""
    game = HostedGame.of(player, game_id).game
    if not one_line(text):
        Memo.objects.filter(game=game, player=player).delete()
        return ""
    text = clean_line(text, "A memo", MAX_TEXT_LENGTH)
    Memo.objects.update_or_create(game=game, player=player, defaults={"text": text})
    return text


def memo_of(player: Player, game_id: UUID) -> str:
    memo = read_row(Memo, game=game_id, player=player.pk)
    return memo.text if memo else ""
