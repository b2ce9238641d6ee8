"""Creating a game and starting it, the limits on invitations, and its creator's switches."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from engine import game as engine
from engine.briefing.sections import Section
from engine.rules.names import Animal, Level, Option
from games.accounts.addresses import clean_address
from games.accounts.models import Player
from games.errors import InvalidRequest, LimitReached, WrongMoment
from games.log import lifecycle
from games.log.allowances import USUAL_HOURS, in_seconds
from games.log.format import commitment
from games.log.hosted import HostedGame
from games.log.lifecycle import LOG_FORMAT, SeatPlan, Status, deal
from games.models import Access, Game, Invitation, Notice, NoticeKind, Seat
from games.models.game import MAX_NAME_LENGTH
from games.rates import DAY, NEW_GAMES, as_caller, count, lock_quotas, most, require_room_today
from games.text import clean_line
from games.write.locked_game import GameTransaction
from games.write.notices import notify, to_remarks
from games.write.transaction import change_game

from .links import new_code

SEED_BYTES = 32
_SEATS_FOR_ANIMALS_EACH = {1: range(2, 7), 2: range(3, 4), 3: range(2, 3)}
MAX_FROM_A_SENDER = most("INVITATIONS_SENT", 100)
MAX_TO_AN_ADDRESS = most("INVITATIONS_RECEIVED", 30)

# Each change mails the other players.
MOST_OPENINGS = 5


@dataclass(frozen=True)
class SeatRequest:
    address: str | None
    """None for the bot, and for a seat that is `open` to anybody."""
    animals: tuple[Animal, ...] = ()
    open: bool = False
    name: str = ""
    """Set if the guest was invited by name. Their address must then not be shown."""
    level: Level | None = None

    def __post_init__(self) -> None:
        if self.level and not self.is_bot:
            raise InvalidRequest("Only a seat of the bot has a level.")

    @property
    def is_bot(self) -> bool:
        return self.address is None and not self.open

    @property
    def typed(self) -> str:
        """The address, if whoever asks for this seat knows it."""
        return clean_address(self.address) if self.address and not self.name else ""

    @property
    def guest(self) -> str:
        bot = f"the {self.level} bot" if self.level else "the bot"
        return self.name or self.address or ("anybody" if self.open else bot)


def create_game(
    creator: Player,
    name: str,
    seats: Sequence[SeatRequest],
    *,
    options: Iterable[Option] = (),
    seed: bytes | None = None,
    animals_each: int | None = None,
    deadline_hours: float | None = USUAL_HOURS,
    public: bool = False,
    organiser: bool = False,
    listed: bool = True,
    hints: bool = True,
    start: Callable[[GameTransaction], None] | None = None,
    asked_by: Player | None = None,
) -> HostedGame:
    """An `organiser` has no seat. Open seats that are not `listed` get a link instead.

    `start` takes the place of the usual set-up. The game and its invitations count against the
    limits of `asked_by`, if somebody asks for it in the creator's place.
    """
    name = clean_line(name, "A game's name", MAX_NAME_LENGTH)
    animals_each = animals_each or max((len(seat.animals) for seat in seats), default=0) or 1
    if len(seats) not in _SEATS_FOR_ANIMALS_EACH.get(animals_each, ()):
        raise InvalidRequest(
            "A game has 2 to 6 seats of one animal, 3 seats of two or 2 seats of three; "
            f"this has {len(seats)} of {animals_each}."
        )
    check_animals([seat.animals for seat in seats], animals_each)
    if seed is not None and len(seed) != SEED_BYTES:
        raise InvalidRequest(f"A seed has {SEED_BYTES} bytes; this has {len(seed)}.")
    deadline_seconds = in_seconds(deadline_hours)
    secret = seed or secrets.token_bytes(SEED_BYTES)
    sender = asked_by or creator
    count(NEW_GAMES, as_caller(sender))

    with transaction.atomic():
        players = _players(creator, seats, organiser)
        game = Game.objects.create(
            name=name,
            seed=secret.hex(),
            public=public,
            hints=hints,
            organiser=creator if organiser else None,
            access="" if listed else Access.LINK,
            link=new_code() if not listed and any(seat.open for seat in seats) else None,
        )
        rows = [Seat(game=game, number=number, player=each) for number, each in enumerate(players)]
        for row, request in zip(rows, seats, strict=True):
            if request.typed and row.player != creator:
                row.typed_address, row.typed_by = request.typed, creator
        Seat.objects.bulk_create(rows)
        count_invitations(game, sender, *(each for each in players if each and each != sender))
        own = None if organiser else players.index(creator)
        sender.agree()
        with change_game(game.id) as change:
            change.record(
                lifecycle.Created(
                    format=LOG_FORMAT,
                    creator=own,
                    seats=tuple(SeatPlan(seat.is_bot, seat.animals, seat.level) for seat in seats),
                    animals_each=animals_each,
                    options=tuple(sorted(set(options))),
                    seed_commitment=commitment(secret),
                    seed_supplied=seed is not None,
                    deadline_seconds=deadline_seconds,
                )
            )
            if own is not None:
                change.record(lifecycle.Joined(own, seats[own].animals))
            for number in (number for number, seat in enumerate(seats) if seat.open):
                offer(change, number)
            (start or start_if_full)(change)
    return change


def create_seated_game(
    game: Game,
    seats: Sequence[Seat],
    animals: Sequence[Animal],
    options: Iterable[Option],
    deadline_hours: float | None,
) -> None:
    """Saves and starts a game for people who have agreed to be seated. The bot has the rest.

    Nobody is invited, and so no limit applies. Its organiser gets no mail of its start.
    """
    secret = secrets.token_bytes(SEED_BYTES)
    game.seed = secret.hex()
    game.save(force_insert=True)
    for number, seat in enumerate(seats):
        seat.game, seat.number = game, number
    Seat.objects.bulk_create(seats)
    plans = [SeatPlan(not seat.player, (one,)) for seat, one in zip(seats, animals, strict=True)]
    with change_game(game.id) as change:
        change.record(
            lifecycle.Created(
                format=LOG_FORMAT,
                creator=None,
                seats=tuple(plans),
                animals_each=1,
                options=tuple(sorted(options)),
                seed_commitment=commitment(secret),
                seed_supplied=False,
                deadline_seconds=in_seconds(deadline_hours),
            )
        )
        for number, plan in enumerate(plans):
            if not plan.bot:
                change.record(lifecycle.Joined(number, plan.animals))
        start_if_full(change)
    Notice.objects.filter(game=game, player=game.organiser_id).delete()


def _players(creator: Player, seats: Sequence[SeatRequest], organiser: bool) -> list[Player | None]:
    addresses = [None if seat.address is None else clean_address(seat.address) for seat in seats]
    # In a fixed order, so that two games which enrol the same people cannot deadlock.
    enrolled = {each: Player.objects.enrol(each) for each in sorted(filter(None, addresses))}
    players = [enrolled[address] if address else None for address in addresses]
    for seat, address, player in zip(seats, addresses, players, strict=True):
        if player and players.count(player) > 1:
            raise InvalidRequest(
                f"{seat.name or address} has two seats. To play several animals, give them to "
                "one seat."
            )
    if organiser and creator in players:
        raise InvalidRequest("An organiser does not play, so no seat can be your own.")
    if not (organiser or creator in players):
        raise InvalidRequest(
            f"One of the seats must be your own, {creator.email}, unless you are the organiser."
        )
    return players


def offer(change: GameTransaction, number: int) -> None:
    change.record(lifecycle.Offered(number))
    if not change.game.access:
        change.game.access = Access.LISTED
        change.game.save(update_fields=["access"])


def newcomer(change: GameTransaction, request: SeatRequest) -> Player:
    assert request.address is not None
    guest = Player.objects.enrol(request.address)
    if guest.is_closed:
        raise WrongMoment(f"{request.guest} cannot be given a seat just now. Try again later.")
    if change.find_seat(guest):
        raise InvalidRequest(f"{request.guest} already has a seat in this game.")
    if change.is_organiser(guest):
        raise InvalidRequest("An organiser does not play, so no seat can be theirs.")
    if change.game.access:
        hide_addresses([guest])
    return guest


def hide_addresses(players: Sequence[Player]) -> None:
    """From now on, a player who has chosen no name is shown by a number, not by their address."""
    Player.objects.filter(pk__in=[each.pk for each in players]).update(meets_strangers=True)
    for player in players:
        player.meets_strangers = True


def require_playing(hosted: HostedGame) -> None:
    status = hosted.situation.status
    if status is Status.INVITING:
        raise WrongMoment(
            "Play has not begun. To stay out of this game, a guest can decline it, and its "
            "creator can abandon it."
        )
    require_live(hosted)


def require_live(hosted: HostedGame) -> None:
    if not hosted.situation.live:
        raise WrongMoment(f"This game is already {hosted.situation.status}.")


def check_animals(seats: Sequence[Sequence[Animal]], animals_each: int) -> None:
    chosen = [animal for seat in seats for animal in seat]
    for animal in chosen:
        if chosen.count(animal) > 1:
            free = ", ".join(other for other in Animal if other not in chosen) or "none"
            raise InvalidRequest(f"The {animal} are already taken. Still free: {free}.")
    if any(len(seat) > animals_each for seat in seats):
        raise InvalidRequest(f"In this game a seat has no more animals than {animals_each}.")


def start_if_full(change: GameTransaction) -> None:
    situation = change.situation
    if not all(seat.joined for seat in situation.seats):
        return
    for dealt in deal(situation.seats, situation.created.animals_each, change.seed):
        change.record(dealt)
    change.record(lifecycle.Started(engine.RULES_VERSION))
    seats = [seat.animals for seat in situation.seats]
    _, events = engine.start(seats, situation.created.options, change.chance)
    for event in events:
        change.record(event)


def count_invitations(game: Game | None, sender: Player, *guests: Player) -> None:
    """Pass all the guests at once: locks taken in two calls could deadlock."""
    if guests:
        lock_quotas(f"invitations {player.pk}" for player in (sender, *guests))
    for guest in guests:
        require_room_today(
            Invitation.objects.filter(sender=sender),
            MAX_FROM_A_SENDER,
            f"You have sent {MAX_FROM_A_SENDER} invitations in a day that were not accepted. "
            "Try again tomorrow.",
        )
        require_room_today(
            Invitation.objects.filter(guest=guest),
            MAX_TO_AN_ADDRESS,
            f"One guest has had {MAX_TO_AN_ADDRESS} invitations in a day and not accepted "
            "them. Try again tomorrow.",
        )
        Invitation.objects.create(game=game, sender=sender, guest=guest)


def room_for_invitations(sender: Player, guests: Sequence[int]) -> list[int]:
    """The ids of the first of these guests whom the limits let the sender invite now."""
    recent = Invitation.objects.filter(created_at__gt=timezone.now() - DAY)
    had = recent.filter(guest__in=guests).values("guest").annotate(count=Count("pk"))
    full = set(had.filter(count__gte=MAX_TO_AN_ADDRESS).values_list("guest", flat=True))
    room = max(0, MAX_FROM_A_SENDER - recent.filter(sender=sender).count())
    return [guest for guest in guests if guest not in full][:room]


def set_public(creator: Player, game_id: UUID, public: bool) -> HostedGame:
    with change_game(game_id) as change:
        game = change.game
        change.require_creator(creator, "make it public or private")
        if public == game.public:
            return change
        if public and game.openings >= MOST_OPENINGS:
            raise LimitReached(f"A game can be made public {MOST_OPENINGS} times.")
        game.public, game.openings = public, game.openings + public
        game.save(update_fields=["public", "openings"])
        notify(NoticeKind.PUBLICITY, (each for each in change.players if each != creator), game)
    return change


def set_hints(creator: Player, game_id: UUID, hints: bool) -> HostedGame:
    """Hints can be switched back on only while no other player has been told that they are off."""
    with change_game(game_id) as change:
        game, others = change.game, [each for each in change.players if each != creator]
        change.require_creator(creator, "switch hints on or off")
        if hints == game.hints:
            return change
        require_live(change)
        if hints and others:
            raise WrongMoment("Hints stay off, since the other players were told that they are.")
        game.hints = hints
        game.save(update_fields=["hints"])
        news = Section("Hints", ["The game's creator has switched hints off, for everybody."])
        notify(NoticeKind.ANSWER, others, game, remarks=to_remarks([news]))
    return change
