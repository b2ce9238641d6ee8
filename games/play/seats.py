"""During play: resigning, coming back, handing a seat over, and replacing a silent player."""

from uuid import UUID

from django.db import transaction
from django.dispatch import Signal

from engine.briefing.sections import Item, Line, Section
from engine.rules.names import Animal
from games.accounts.models import Player
from games.errors import InvalidRequest, NotAllowed, WrongMoment
from games.log import store
from games.log.hosted import HostedGame
from games.log.lifecycle import HandedOver, Leave, Replaced, Resigned, Returned, Status
from games.log.situation import Situation
from games.log.timelines import timeline_of
from games.models import (
    AgreementToAbandon,
    BotTurn,
    Memo,
    Notice,
    NoticeKind,
    OrderOutcome,
    Seat,
)
from games.text import about_as_long, length_in_words
from games.write.locked_game import GameTransaction
from games.write.notices import ask_again, notify, to_remarks
from games.write.orders import clear_orders
from games.write.results import note_departure
from games.write.transaction import change_game

from .absences import bookings, cancel_bookings, end_absence
from .lobby import SeatRequest, count_invitations, newcomer, offer, require_playing
from .silence import silences_in

# Sent inside the transaction, with `game` and the `player` whose seat or invitation is gone.
seat_lost = Signal()


def check_resigning(hosted: HostedGame, player: Player) -> None:
    number = hosted.seat_of(player).number
    require_playing(hosted)
    if hosted.situation.seats[number].leave is Leave.RESIGNED:
        raise WrongMoment("You have already resigned this game.")


def resign(player: Player, game_id: UUID) -> HostedGame:
    with change_game(game_id) as change:
        check_resigning(change, player)
        seat = change.seat_of(player)
        clear_orders(seat=seat)
        change.record(Resigned(seat.number))
    return change


@transaction.atomic
def come_back(player: Player, *, or_cancel: bool = True) -> list[HostedGame]:
    """End an absence, and take back every seat that the bot keeps. Returns those games.

    With neither to do, `or_cancel` cancels the absence that is booked, if there is only one.
    """
    here = player.seats.filter(game__status=Status.PLAYING, game__moved_at=None)
    numbers = dict(here.order_by("game").values_list("game", "number"))
    playing = zip(numbers, store.load_all([*numbers]), strict=True)
    kept = [game_id for game_id, situation in playing if _is_kept(situation, numbers[game_id])]
    games = [_take_back(player, game_id) for game_id in kept]
    if not (end_absence(player) or games) and or_cancel and bookings(player.pk).count() == 1:
        cancel_bookings(player)
    return games


def _ask_the_person(change: GameTransaction, seat: Seat) -> None:
    """If the seat that a person has just taken is asked, they answer and the bot does not."""
    if change.situation.asked_seat == seat.number:
        if change.game.silent_for:
            change.game.silent_for = None
            change.game.save(update_fields=["silent_for"])
        BotTurn.objects.filter(game=change.game).delete()
        change.left_to_bot = False
        ask_again(change)


def _is_kept(situation: Situation, number: int) -> bool:
    return situation.live and situation.seats[number].leave is Leave.SILENT


def _take_back(player: Player, game_id: UUID) -> HostedGame:
    with change_game(game_id) as change:
        if (seat := change.find_seat(player)) and _is_kept(change.situation, seat.number):
            change.record(Returned(seat.number))
            _ask_the_person(change, seat)
    return change


def hand_over(
    player: Player, game_id: UUID, guest: SeatRequest | str, animal: Animal | None = None
) -> HostedGame:
    """Gives a guest, or an address, the caller's own seat or the one with that animal.

    An organiser can also give a silent player's: to a person, to anybody or to the bot.
    """
    request = SeatRequest(guest) if isinstance(guest, str) else guest
    if request.open:
        return offer_kept_seat(player, game_id, animal)
    with change_game(game_id) as change:
        change.require_member(player)
        require_playing(change)
        seat, by = _seat_to_hand_over(change, player, animal)
        if request.is_bot:
            if not change.situation.seats[seat.number].leave:
                raise InvalidRequest("To leave your own seat to the bot, resign.")
            return change
        substitute = newcomer(change, request)
        count_invitations(change.game, player, substitute)
        seat_substitute(change, seat, substitute, by, request.typed, player)
    return change


def seat_substitute(
    change: GameTransaction,
    seat: Seat,
    player: Player,
    by: int | None,
    typed: str = "",
    typed_by: Player | None = None,
) -> None:
    note_departure(change, seat, timeline_of(change))
    vacate(seat)
    if leaver := seat.player:
        name = typed if typed and leaver == typed_by else player.shown_name
        _tell_leaver(change, seat.number, leaver, name)
    seat.give_to(player, typed, typed_by)
    change.record(HandedOver(seat.number, by))
    _ask_the_person(change, seat)


def _tell_leaver(hosted: HostedGame, number: int, leaver: Player, substitute: str) -> None:
    lines: list[Line] = [Item("The game", hosted.game.name), Item("Your substitute", substitute)]
    if hosted.situation.seats[number].replaced:
        lines.append("The organiser has replaced you, as the game had long waited for your move.")
    lines.append("You will hear no more of that game, and replies to its mails no longer count.")
    news = Section("Your seat has been handed over", lines)
    notify(NoticeKind.SEAT, [leaver], remarks=to_remarks([news]))


def offer_kept_seat(creator: Player, game_id: UUID, animal: Animal | None = None) -> HostedGame:
    """Opens a seat that the bot keeps to anybody. Until it is taken, its player can come back."""
    with change_game(game_id) as change:
        open_kept_seat(change, creator, animal)
    return change


def open_kept_seat(change: GameTransaction, creator: Player, animal: Animal | None) -> None:
    change.require_creator(creator, "offer a seat to anybody")
    require_playing(change)
    if animal and change.may_run(creator):
        _replace_if_silent(change, _seat_with(change, animal))
    seats = enumerate(change.situation.seats)
    kept = [n for n, seat in seats if seat.leave and animal in (None, *seat.animals)]
    if not kept:
        raise WrongMoment(
            "A seat can be offered only if its player has resigned, or the bot keeps it after "
            "missed deadlines."
        )
    if waiting := [number for number in kept if number not in change.situation.on_offer]:
        offer(change, waiting[0])


def _seat_with(hosted: HostedGame, animal: Animal) -> int:
    if not any(animal in seat.animals for seat in hosted.situation.seats):
        raise InvalidRequest(f"Nobody plays the {animal} in this game.")
    return hosted.situation.seat_of(animal)


def _seat_to_hand_over(
    change: GameTransaction, player: Player, animal: Animal | None
) -> tuple[Seat, int | None]:
    """With the seat by whose right it is given, which is None for an organiser."""
    situation, own = change.situation, change.find_seat(player)
    seat = change.seats[_seat_with(change, animal)] if animal else own
    if seat is None:
        raise InvalidRequest("You have no seat of your own, so name the animal of the one to give.")
    state = situation.seats[seat.number]
    if seat is own and state.leave is not Leave.RESIGNED:
        return seat, seat.number
    if not change.may_fill_seats(player):
        raise NotAllowed(
            "That seat is not yours to give. Only the game's creator could hand it over."
        )
    if change.may_run(player):
        _replace_if_silent(change, seat.number)
    if state.leave is None:
        raise NotAllowed(
            f"The {animal} can be handed over only if their player has resigned, or the bot keeps "
            "the seat after missed deadlines."
        )
    return seat, situation.created.creator


def _replace_if_silent(change: GameTransaction, number: int) -> None:
    """Refuses a person who is not. A seat that the bot plays already stays as it is."""
    if change.situation.seats[number].bot:
        return
    (silence,) = (each for each in silences_in(change, change.moment) if each.seat == number)
    if not silence.is_enough:
        so_far = about_as_long(silence.seconds) if silence.seconds else "no time"
        raise NotAllowed(
            f"A player can be replaced after {length_in_words(silence.needed_seconds)} of silence, "
            f"and this one has been silent for {'about ' * bool(silence.seconds)}{so_far}. "
            "Only the time in which they could have moved counts."
        )
    change.record(Replaced(number, silence.seconds))


def vacate(seat: Seat) -> None:
    """Removes what its player had here, and stops their mails of the game from working."""
    clear_orders(seat=seat)
    OrderOutcome.objects.filter(seat=seat).delete()
    if player := seat.player:
        for model in (Memo, AgreementToAbandon, Notice):
            model.objects.filter(game=seat.game, player=player).delete()
        seat_lost.send(None, game=seat.game, player=player)
