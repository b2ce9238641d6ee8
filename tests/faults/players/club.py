"""Many tables at once. Each has a thread, and begins a new game when its last has ended."""

import itertools
import queue
import threading
from contextlib import contextmanager, suppress
from random import Random

from tests.end_to_end.harness.mail import reply_to, suggestions_in
from tests.end_to_end.harness.waiting import until
from tests.faults.records import Move
from tests.faults.stage.process import PATIENCE

from .by_api import Api
from .by_mail import Relay, arrival_of
from .persistence import Interrupted

# Seats are played by mail, API or bot. The first creates the game.
LINE_UPS = ["mail mail", "api api", "mail api bot", "mail mail mail", "api mail", "mail bot"]
POLL_SECONDS = 0.5
# Players answer at once, so one that passes is the service's fault.
DEADLINE_SECONDS = 120
# Below the day's limit on table talk.
LINES_A_GAME = 25


def seats_at(number):
    ways = LINE_UPS[number % len(LINE_UPS)].split()
    return [
        None if way == "bot" else f"{way}-{number}-{seat}@example.org"
        for seat, way in enumerate(ways)
    ]


def choose(moves):
    """Domination takes the cards, and the last card ends the game."""
    return next((move for move in moves if move.startswith("place domination")), moves[0])


class Club:
    def __init__(self, deployment, tokens, records):
        self.records = records
        self.closing, self._interrupted = threading.Event(), threading.Event()
        self.api = Api(deployment.url, tokens, records, self._interrupted)
        self.relay = Relay(deployment, records, self._interrupted)
        self._arrivals = deployment.mail_server.arrivals
        self._bounces = deployment.mail_server.bounces
        self._tables, self._threads = [], []
        self._sorting = threading.Lock()

    @contextmanager
    def open(self):
        sorter = self._begin(self._sort_until_interrupted)
        self._threads.append(self._begin(self._return_until_closing))
        try:
            yield self
        finally:
            self.closing.set()
            self._interrupted.set()
            sorter.join()

    def play(self, tables, seed):
        self._tables = [Table(self, seats_at(n), Random(f"{seed} {n}")) for n in range(tables)]
        self._threads += [self._begin(table.play) for table in self._tables]

    def invite_somebody(self, random):
        """To a game that never begins."""
        host = random.choice([each for table in self._tables for each in table.seats if each])
        self.api.create_game([host, f"guest-{len(self.records.games)}@example.org"], random)

    def stop_playing(self):
        """What is being sent is still seen through, bounces too, and mail is still received."""
        self.closing.set()
        until(lambda: not any(t.is_alive() for t in self._threads), "the players", 2 * PATIENCE)
        # From here on a deadline would pass through the players' own fault.
        for who in (each for table in self._tables for each in table.seats if each):
            self.api.go_away(who)

    def sort_mail(self):
        with self._sorting, suppress(queue.Empty):
            while mail := self._arrivals.get_nowait():
                arrival = arrival_of(mail)
                self.records.arrivals.append(arrival)
                for table in self._tables:
                    if arrival.to in table.seats:
                        table.letterbox.put((arrival, mail))

    def _sort_until_interrupted(self):
        while not self._interrupted.wait(0.05):
            self.sort_mail()

    def _return_until_closing(self):
        while not (self.closing.is_set() and self._bounces.empty()):
            with suppress(queue.Empty):
                self.relay.send_back(self._bounces.get(timeout=POLL_SECONDS))

    def _begin(self, work):
        def guarded():
            try:
                work()
            except Interrupted:
                pass
            except Exception as error:
                self.records.surprises.append(f"{type(error).__name__}: {error}")

        thread = threading.Thread(target=guarded, daemon=True)
        thread.start()
        return thread


class Table:
    def __init__(self, club, seats, random):
        self.seats, self.letterbox = seats, queue.SimpleQueue()
        self._club, self._api, self._random = club, club.api, random
        self._scripts = [each for each in seats if each and each.startswith("api")]
        self._read = set()

    def play(self):
        while not self._club.closing.is_set():
            self._game = self._api.create_game(self.seats, self._random, DEADLINE_SECONDS / 3600)
            self._lines, self._is_over = itertools.count(), False
            for script in self._scripts:
                self._api.join(script, self._game)
            while not (self._is_over or self._club.closing.is_set()):
                try:
                    self._read_mail(*self.letterbox.get(timeout=POLL_SECONDS))
                except queue.Empty:
                    self._poll()

    def _read_mail(self, arrival, mail):
        # Like a mail app, which shows a Message-ID once.
        if arrival.message_id in self._read or arrival.to in self._scripts:
            return
        self._read.add(arrival.message_id)
        if arrival.is_prompt:
            # Above its choices, a prompt may offer this for the rest of a long talk.
            moves = [each for each in suggestions_in(mail) if each != "status"]
            move, line = choose(moves), self._small_talk()
            self._reply(mail, f"{move}\nsay: {line}" if line else move)
            self._club.records.moves.append(Move(arrival.game, arrival.head, move, "mail"))
            self._club.records.talk.extend(filter(None, [line]))
        elif "Invitation" in arrival.topic:
            self._reply(mail, "join")
        elif "Result" in arrival.topic:
            self._is_over |= arrival.game == self._game

    def _reply(self, mail, words):
        self._club.relay.deliver(reply_to(mail, words), self._random)

    def _poll(self):
        if not self._scripts:
            return
        game = self._api.get(self._scripts[0], f"/games/{self._game}")
        self._is_over = game["status"] == "finished"
        if (who := asked_in(game, self.seats)) in self._scripts:
            answer_by_api(self._api, who, game, self._random)
            if line := self._small_talk():
                self._api.say(who, self._game, line, self._random)

    def _small_talk(self):
        if self._random.random() < 0.5 and (number := next(self._lines)) < LINES_A_GAME:
            return f"Line {number} at {self._game}"
        return None


def asked_in(game, seats):
    """The address of the person whom the game waits for, if any."""
    if not game["decision"]:
        return None
    animal = game["decision"]["animal"]
    return next(seats[seat["number"]] for seat in game["seats"] if animal in seat["animals"])


def answer_by_api(api, who, game, random):
    move = choose(api.get(who, f"/games/{game['id']}/choices")["moves"])
    api.move(who, game["id"], game["decision"]["number"], move, random)
