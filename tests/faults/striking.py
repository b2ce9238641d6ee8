"""Carries out a fault, when there is work for it to hit, and mends it again."""

import math
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import psycopg

from .schedule import Blow, MailboxBlow
from .stage.deployment import LEASE_SECONDS
from .stage.mail_server import Mood
from .stage.stores import FAST, IMMEDIATE

# About as long as a write takes.
_MOMENT_SECONDS = 0.02
_LEASED = f"""
    SELECT FROM notifications_letter
    WHERE attempts > 0 AND error = '' AND due_at BETWEEN now() AND now() + '{LEASE_SECONDS} s'
"""


class Striker:
    def __init__(self, deployment, club, stopping, patience):
        self._deployment, self._club = deployment, club
        self._stopping, self._patience = stopping, patience
        # Each fault's kind, and whether it met work in flight.
        self.struck = []

    def strike_together(self, faults):
        """Those with one target follow each other, while the others strike."""
        targets = dict.fromkeys(fault.target for fault in faults)
        series = [[fault for fault in faults if fault.target == target] for target in targets]
        with ThreadPoolExecutor(len(series)) as threads:
            try:
                list(threads.map(lambda each: list(map(self._strike, each)), series))
            except BaseException:
                self._stopping.set()
                raise

    def _strike(self, fault):
        hit = self._upset_smtp(fault) if isinstance(fault.kind, Mood) else self._deal(fault)
        self.struck.append((fault.kind, hit))

    def _upset_smtp(self, fault):
        server = self._deployment.mail_server
        server.misbehave(fault.kind, hang_seconds=fault.seconds + LEASE_SECONDS)
        # Where all answer at once, nothing but prompts is sent, and this mood needs more.
        if fault.kind is Mood.DROP_AFTER and not self.wait_for(server.felt.is_set, patience=3):
            self._club.invite_somebody(Random(fault.moment))
        hit = self.wait_for(server.felt.is_set)
        self._stopping.wait(min(fault.seconds, 2))
        server.behave()
        return hit

    def wait_for(self, condition, patience=None):
        """Whether it came about."""
        deadline = time.monotonic() + (patience or self._patience)
        while not condition():
            if time.monotonic() > deadline or self._stopping.wait(0.002):
                return False
        return True


class PartsStriker(Striker):
    def _deal(self, fault):
        deployment, api, relay = self._deployment, self._club.api.door, self._club.relay.door

        def anybody_writes():
            return api.is_in_use or relay.is_in_use

        worker = deployment.workers[int(fault.victim * len(deployment.workers))]
        victim, how, is_busy = {
            Blow.KILL_WEB: (deployment.web, (), lambda: api.is_in_use),
            Blow.KILL_LISTENER: (deployment.listener, (), lambda: relay.is_in_use),
            Blow.KILL_WORKER: (worker, (), self._a_letter_is_in_hand),
            Blow.KILL_BEAT: (deployment.beat, (), anybody_writes),
            Blow.STOP_REDIS: (deployment.redis, (), anybody_writes),
            Blow.FLUSH_REDIS: (None, (), anybody_writes),
            Blow.RESTART_POSTGRESQL: (deployment.database, (FAST,), anybody_writes),
            Blow.CRASH_POSTGRESQL: (deployment.database, (IMMEDIATE,), anybody_writes),
            Blow.FILL_DISK: (deployment.database, (IMMEDIATE,), anybody_writes),
        }[fault.kind]
        hit = self.wait_for(is_busy)
        time.sleep(fault.moment * _MOMENT_SECONDS)
        if victim is None:
            self._while_flushing(fault.seconds)
        else:
            assert not victim.has_died, f"{victim.name} died by itself: see {victim.log}"
            victim.sound_from = math.inf
            if fault.kind is Blow.FILL_DISK:
                victim.fill_disk()
                hit = self.wait_for(lambda: not victim.is_ready())
            victim.stop(*how)
            if door := {deployment.web: api, deployment.listener: relay}.get(victim):
                before = door.turned_away
                self.wait_for(lambda: door.turned_away > before)
            if not self._stopping.wait(fault.seconds):
                self._revive(victim)
        return hit

    def _while_flushing(self, seconds):
        """Over and over, since a wake-up stays in Redis only for a moment."""
        end = time.monotonic() + min(seconds, 2)
        while time.monotonic() < end and not self._stopping.wait(0.005):
            self._deployment.redis.flush()

    def _revive(self, victim):
        """A part that starts while the database is down ends, for its supervisor to try again."""
        while not self._stopping.is_set():
            begun = time.monotonic()
            try:
                return victim.start()
            except AssertionError:
                excused = self._deployment.database.sound_from > begun
                if not (excused and victim in self._deployment.parts and victim.has_died):
                    raise
                self._club.records.count("starts that found the database down")

    def _a_letter_is_in_hand(self):
        time.sleep(0.05)
        try:
            with self._deployment.database.connect() as database:
                return database.execute(_LEASED).rowcount > 0
        except psycopg.OperationalError:
            return False


class MailboxStriker(Striker):
    def _deal(self, fault):
        deployment, api, relay = self._deployment, self._club.api.door, self._club.relay.door
        if fault.kind is MailboxBlow.WITHHOLD:
            return self._withhold(fault.seconds)
        door = relay if fault.kind is MailboxBlow.KILL_DOVECOT else api
        hit = self.wait_for(lambda: door.is_in_use)
        time.sleep(fault.moment * _MOMENT_SECONDS)
        if fault.kind is MailboxBlow.LOCK_SQLITE:
            with deployment.database.connect() as database:
                database.execute("BEGIN IMMEDIATE")
                self._stopping.wait(fault.seconds)
            return hit
        victim = deployment.mailbox if door is relay else deployment.serve
        assert not victim.has_died, f"{victim.name} died by itself: see {victim.log}"
        before, is_full = door.turned_away, fault.kind is MailboxBlow.FILL_DISK
        victim.limit_files(0) if is_full else victim.stop()
        # The tables may all come to wait for a mail, and then nobody knocks.
        self.wait_for(lambda: door.turned_away > before, patience=5)
        if not self._stopping.wait(fault.seconds):
            victim.limit_files(resource.RLIM_INFINITY) if is_full else victim.start()
        return hit

    def _withhold(self, seconds):
        self._deployment.mailbox.spoil_the_next_mail()
        hit = self.wait_for(self._a_mail_is_withheld)
        self._stopping.wait(seconds)
        self._deployment.mailbox.mend()
        return hit

    def _a_mail_is_withheld(self):
        time.sleep(0.05)
        with self._deployment.database.connect() as database:
            # A second refusal, since a killed Dovecot also leaves a mail to be tried again.
            query = "SELECT 1 FROM notifications_withheldmail WHERE attempts > 1"
            return bool(database.execute(query).fetchall())
