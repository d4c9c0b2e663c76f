"""A record, with what every report and table needs to read from it worked out once."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from decisions import texts
from decisions.charts.figure import Json
from decisions.formats.record_schema import Meeting, Record, pseudonym
from decisions.method.notes import each_once
from decisions.privacy.hidden import without_hidden_words
from decisions.privacy.reader import Said
from decisions.reports import labels
from decisions.reports.log_words import describe, why_voided
from decisions.reports.record import first_rules, kind_of, record_bytes, rounds_in
from decisions.words import _

Part = TypeVar("Part")


@dataclass(frozen=True)
class GivenAnswer:
    """One expert's answer in one round."""

    round: int
    seat: str
    answer: Json
    """Without its reasons."""
    reasons: list[Said]
    """Without any that a moderator hid."""
    hidden: bool
    entered: bool
    counted: bool


def _worded(meeting: Meeting) -> Json:
    """In the reader's language, from the facts beside the record's own words."""
    return {
        **meeting,
        "seats": [
            seat | {"pseudonym": pseudonym(seat["alias"], seat["simulated"])}
            for seat in meeting["seats"]
        ],
        "rounds": [
            held | {"voided": why_voided("")} if held.get("overtaken") else held
            for held in meeting["rounds"]
        ],
    }


class Facts:
    def __init__(self, record: Record) -> None:
        self._exported = record
        self._parts: dict[object, Any] = {}
        self.record: Any = without_hidden_words(record, kind_of(record))
        self.meeting: Json = _worded(self.record["meeting"])
        self.decision: Json | None = self.meeting["decision"]
        analysis = record["analysis"] or {}
        self.rounds: list[Json] = analysis.get("rounds", [])
        self.latest: Json | None = self.rounds[-1] if self.rounds else None
        self.seen: Json | None = self.latest
        """The result that stood when the decision was recorded, or stands now."""
        if self.decision:
            number = self.decision["round"]
            self.seen = next((each for each in self.rounds if each["round"] == number), None)
        self.insight: Json | None = analysis.get("insight")
        self.seats: dict[str, Json] = {seat["id"]: seat for seat in self.meeting["seats"]}
        self.held: bool = self.meeting["created_at"] is not None
        """False for a panel file, which had no meeting."""
        self.starting_rules = first_rules(record)
        self._zone = ZoneInfo(self.meeting["time_zone"])

    def name_of(self, seat_id: str) -> str:
        if (seat := self.seats.get(seat_id)) is None:
            return str(labels.UNLISTED)
        name: str = seat.get("name") or seat["pseudonym"]
        shared = "merged_into" in seat or self._bearers[texts.sortable(name)] > 1
        if shared and self.held and "name" in seat:
            name = f"{name} ({seat_id[-4:]})"
        # A pseudonym says so itself, and so do the names that a drill gives.
        unmarked = seat["simulated"] and "name" in seat and "simulated" not in name.lower()
        return _("%(name)s (simulated)", name=name) if unmarked else name

    @cached_property
    def _bearers(self) -> Counter[str]:
        people = (seat for seat in self.seats.values() if "merged_into" not in seat)
        return Counter(texts.sortable(seat.get("name", "")) for seat in people)

    def local(self, at: str) -> datetime:
        return datetime.fromisoformat(at).astimezone(self._zone)

    def timestamp(self, at: str | None) -> str | None:
        """With its offset, which is the only way to tell the repeated hour of a clock change."""
        return at and self.local(at).isoformat(" ", "seconds")

    def logged(self, *events: str) -> list[Json]:
        return [entry for entry in self.record["log"] if entry["event"] in events]

    def sentence(self, entry: Json) -> str:
        return describe(entry, self.name_of)

    def status(self, held: Json) -> str:
        """What became of one of the meeting's rounds."""
        if held["voided"] is not None:
            return "voided"
        if any(each["round"] == held["number"] for each in self.rounds):
            return "counted"
        return "open" if held["closed_at"] is None else "no result"

    def seat_status(self, seat_id: str) -> str:
        """Its stored status, where that tells the truth of whoever held it."""
        seat = self.seats[seat_id]
        status: str = seat["status"]
        if status == "removed":
            merged = "merged_into" in seat or seat.get("merged")
            return "merged" if merged else "left" if seat.get("left") else status
        return "entered" if status == "invited" and seat_id in self._entered else status

    @cached_property
    def statuses(self) -> Counter[str]:
        """How many seats have each `seat_status`, also where the record does not say which."""
        unsaid = self.meeting.get("entered_seats", 0)
        counts = Counter(map(self.seat_status, self.seats))
        return counts + Counter(entered=unsaid) - Counter(seated=unsaid)

    def doubles(self, result: Json) -> list[str]:
        """The seats by which a result counted someone more than once."""
        rounds = (held for held in self.meeting["rounds"] if held["number"] == result["round"])
        return [seat for held in rounds for seat in held.get("doubles", ())]

    @cached_property
    def _entered(self) -> set[str]:
        return {seat for held in self.meeting["rounds"] for seat in held["entered"]}

    def in_seat_order(self, seats: Iterable[str]) -> list[str]:
        return sorted(seats, key=lambda seat: (self._numbers.get(seat, 0), seat))

    def answers(self) -> Iterator[GivenAnswer]:
        """Every answer of the counted and the voided rounds."""
        kind = kind_of(self.record)
        counted = {given.terms["number"]: given.answers for given in rounds_in(self.record)}
        for held in self.meeting["rounds"]:
            number, entered, hidden = held["number"], set(held["entered"]), set(held["hidden"])
            answers = counted.get(number) or held.get("answers", {})
            for seat in self.in_seat_order(answers):
                said = kind.reasons(answers[seat])
                answer = kind.without_reasons(answers[seat], [each.text for each in said])
                yield GivenAnswer(
                    number, seat, answer, said, seat in hidden, seat in entered, number in counted
                )

    @cached_property
    def named(self) -> bool:
        return any("name" in seat for seat in self.seats.values())

    def notes(self) -> Iterator[str]:
        """The method's notes, after those on how a file was read, which may quote its names."""
        if self.named:
            yield from (self.record["panel"] or {}).get("notes") or ()
        elif not self.held:
            yield _("Any notes on how the file was read are only in a report with names.")
        yield from each_once(((each["round"], each["noted"]) for each in self.rounds), self.name_of)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {seat: number for number, seat in enumerate(self.seats)}

    @cached_property
    def changed_rules(self) -> set[str]:
        changes = (entry["detail"].get("changes", {}) for entry in self.logged("settings_changed"))
        return {name for change in changes for name in change}

    @cached_property
    def last_event(self) -> datetime:
        times = [entry["at"] for entry in (*self.record["log"], *self.meeting["dissent"])]
        return max(map(self.local, times), default=datetime.now(UTC))

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256(record_bytes(self._exported)).hexdigest()

    def part(self, kind: Callable[["Facts"], Part]) -> Part:
        """What one kind of question works out from the record, made once."""
        if kind not in self._parts:
            self._parts[kind] = kind(self)
        part: Part = self._parts[kind]
        return part


Minutes = Facts
