"""A rehearsed meeting, and what must be true of it after each fault."""

import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

import httpx

from decisions.reports.record import first_difference
from decisions.simulation import casts
from decisions.simulation.experts import Expert
from lsgdm_site.rehearsal import Rehearsal, rehearse
from tests.faults.network import Console
from tests.support.clients import OPTIONS, InMeeting, Moderator, Refused
from tests.support.services import eventually

EXPERTS = 40
# Answers arrive within this many seconds of a round's opening.
PACE = 0.5
RECOVERY = 15.0
TIMER = 3
# The least that is left of a timer after an outage.
GRACE = 15


class Signing(Expert):
    def answer(self, sight):
        """Each answer can be told from every other."""
        return super().answer(sight) | {"reason": f"{self.name} in round {sight.number}"}


@dataclass
class Outcome:
    fault: str
    acknowledged: int = 0
    lost: int = 0
    stuck: bool = False
    recovery: float = 0.0
    """Seconds from the parts being back, or from a timer's end, to the round's result."""
    complaints: list[str] = field(default_factory=list)


def holds(check, seconds):
    with suppress(AssertionError):
        return bool(eventually(check, seconds, ignoring=[Refused, httpx.TransportError]))
    return False


class RehearsedMeeting:
    def __init__(self, installation, seed, longest_outage):
        self.longest_outage = longest_outage
        self.installation, self.site = installation, installation.site
        background, url = installation.background, installation.balancer.url
        moderator = Moderator(url, self.site.token("owner"))
        # Large states, so that a client which stops reading soon fills its buffers.
        self.meeting = moderator.create(briefing="The river is rising. " * 450)
        self.consoles = [Console(background, web.url, self.meeting) for web in self.site.webs]
        cast = casts.generate(EXPERTS, OPTIONS, seed=seed)
        cast = replace(cast, experts=tuple(Signing(**vars(expert)) for expert in cast.experts))
        self.log = Rehearsal()
        playing = rehearse(url, self.meeting.code, cast, pace=PACE, log=self.log)
        self.playing = background.start(playing)
        self.number, self.timed = 0, None
        self._everyone_is_here()
        self.open(close_when_complete=True)
        assert holds(self.finished, 60), self.site.output()

    def _everyone_is_here(self):
        eventually(lambda: self.playing.done() or self.log.connected == EXPERTS, 60)
        if self.playing.done():
            self.playing.result()

    def call(self, method, path, body=None):
        """As a moderator does: again, until it goes through."""
        failures = [Refused, httpx.TransportError]
        return eventually(lambda: [self.meeting.call(method, path, body)], ignoring=failures)[0]

    def open(self, **how):
        self._sent_before = self.log.sent
        self.number = self.call("POST", "/rounds", how or None)["number"]

    def open_timed(self):
        """Return with some answers in, and about half of them yet to reach the server."""
        self.installation.balancer.hold(EXPERTS // 2)
        moderator = self.moderator_at(self.site.webs[0])
        self.number = self.timed = moderator.call("POST", "/rounds", {"seconds": TIMER})["number"]
        self.wait_for_answers(1)

    def close(self):
        self.call("POST", f"/rounds/{self.number}/close")

    def acknowledged(self):
        return [sent for sent in list(self.log.acknowledged) if sent.round == self.number]

    def wait_for_answers(self, count=EXPERTS):
        eventually(lambda: len(self.acknowledged()) >= count)

    def wait_until_all_are_sent(self):
        eventually(lambda: self.log.sent - self._sent_before >= EXPERTS)

    def console_says(self, problem, seconds=20):
        told = holds(lambda: all(problem in console.said for console in self.consoles), seconds)
        assert told, f"the console never said {problem!r}"

    def finished(self):
        state = self.meeting.call("GET", "/state")
        return state["round"]["status"] == "closed" and state["result"]["round"] == self.number

    def suffer(self, fault, chance):
        """One round with one fault in it."""
        outcome = Outcome(fault.__name__)
        for console in self.consoles:
            console.said.clear()
        try:
            fault(self, chance)
        except AssertionError as error:
            outcome.complaints.append(str(error).splitlines()[0])
        self.installation.revive()
        if self.timed == self.number:
            outcome.complaints += self._sit_out_the_timer()
        back = time.monotonic()
        outcome.stuck = not holds(self.finished, RECOVERY)
        outcome.recovery = time.monotonic() - back
        if outcome.stuck:
            outcome.complaints.append(f"no result within {RECOVERY:g} s of the parts being back")
        else:
            self._everyone_is_here()
            if not holds(lambda: not self._stale_clients(), RECOVERY):
                outcome.complaints.append(f"out of date: {', '.join(self._stale_clients()[:3])}")
            if self.installation.scaled and not holds(self.installation.webs_are_subscribed, 15):
                outcome.complaints.append("a web process is left to poll, with no nudges")
        self._count_answers(outcome)
        return outcome

    def _sit_out_the_timer(self):
        def given_back():
            log = self.meeting.call("GET", "/log")["entries"]
            entries = (entry for entry in log if entry["detail"].get("round") == self.number)
            return [entry for entry in entries if entry["event"] == "time_given_back"]

        if not holds(given_back, RECOVERY):
            yield "no time was given back"
        else:
            back = datetime.fromisoformat(given_back()[0]["at"])
            deadline = datetime.fromisoformat(self.call("GET", "/state")["round"]["deadline"])
            if (left := (deadline - back).total_seconds()) < GRACE - 1:
                yield f"only {left:.0f} s were left after the outage"
            time.sleep(max(0, (deadline - datetime.now(UTC)).total_seconds()))
        if shut_out := EXPERTS - len(self.acknowledged()):
            yield f"{shut_out} experts were trying to answer, and were shut out"

    def _stale_clients(self):
        """A seat is sent a state only when its own changes, so its revision may be behind."""
        fresh = self.call("GET", "/state")
        if any(not c.connected or c.problems or c.state != fresh for c in self.consoles):
            return ["a console"]
        return [
            name
            for name, token in self.log.tokens.items()
            if self._fresh_state(token) != self.log.states[name] | {"revision": None}
        ]

    def _fresh_state(self, token):
        state = self.meeting.call("GET", "/state", headers={"Authorization": f"Bearer {token}"})
        return state | {"revision": None}

    def _count_answers(self, outcome):
        acknowledged = self.acknowledged()
        outcome.acknowledged = len(acknowledged)
        with self.installation.connect() as database:
            rows = database.execute(
                "SELECT seat_id FROM decisions_answer JOIN decisions_round r ON r.id = round_id"
                f" WHERE meeting_id = '{self.meeting.id}' AND number = {self.number}"
            ).fetchall()
        stored = Counter(seat for (seat,) in rows)
        lost = {sent.seat for sent in acknowledged if not stored[sent.seat]}
        if max(stored.values(), default=0) > 1:
            outcome.complaints.append("an answer was stored twice")
        if not outcome.stuck:
            record = self.call("GET", "/record")
            counted = record["panel"]["rounds"][self.number - 1]
            lost |= {sent.seat for sent in acknowledged if counted.get(sent.seat) != sent.answer}
            outcome.complaints += self._faults_in(record, counted)
        outcome.lost = len(lost)
        if lost:
            outcome.complaints.append(f"{len(lost)} acknowledged answers are not in the result")

    def _faults_in(self, record, counted):
        if any(sent.round == self.number and sent.seat in counted for sent, _ in self.log.refused):
            yield "an answer was refused, and counted"
        events = [e["event"] for e in record["log"] if e["detail"].get("round") == self.number]
        if (events.count("round_closed"), events.count("round_computed")) != (1, 1):
            yield f"the round's log is {events}"
        if difference := first_difference(record):
            yield f"the record does not recompute: {difference}"

    def end(self):
        self.playing.cancel()
        for console in self.consoles:
            console.running.cancel()

    def moderator_at(self, web, token=None):
        return InMeeting(web.url, token or self.meeting.token, self.meeting.id)
