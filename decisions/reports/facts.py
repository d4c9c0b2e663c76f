"""A record, with what every report and table needs to read from it worked out once."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from decisions import texts
from decisions.charts.figure import Json
from decisions.formats.record_questions import answers_withheld, is_anonymous
from decisions.formats.record_schema import Record, pseudonym
from decisions.method.notes import each_once
from decisions.privacy.anonymous import ANONYMOUS
from decisions.privacy.hidden import without_hidden_words
from decisions.privacy.reader import Said
from decisions.reports import labels
from decisions.reports.earlier import whole_analysis
from decisions.reports.log_words import describe, why_voided
from decisions.reports.record import fingerprint, first_rules, kind_of, questions_in, rounds_in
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
    set_aside: bool = False
    """It is about an option that was withdrawn or reworded before the round closed."""


class Minutes:
    """What holds for the whole meeting: its people, its log and its questions."""

    def __init__(self, record: Record) -> None:
        self.fingerprint = fingerprint(record)
        self.meeting: Any = record["meeting"]
        self.log: list[Any] = record["log"]
        self.held: bool = self.meeting["created_at"] is not None
        """False for a panel file, which had no meeting."""
        self.seats: dict[str, Json] = {
            seat["id"]: {**seat, "pseudonym": pseudonym(seat["alias"], seat["simulated"])}
            for seat in self.meeting["seats"]
        }
        self.named = any("name" in seat for seat in self.seats.values())
        self._zone = ZoneInfo(self.meeting["time_zone"])
        self._numbers = {seat: number for number, seat in enumerate(self.seats)}
        agenda = questions_in(record)
        self.several = len(agenda) > 1
        self.questions = [Facts(one, self, position) for position, one in enumerate(agenda, 1)]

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

    def original_group(self, name: str) -> str:
        """As it was called before `translated.for_reader`."""
        return str(self.meeting.get("original_groups", {}).get(name, name))

    def in_seat_order(self, seats: Iterable[str]) -> list[str]:
        return sorted(seats, key=lambda seat: (self._numbers.get(seat, 0), seat))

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

    @cached_property
    def _entered(self) -> set[str]:
        rounds = (held for facts in self.questions for held in facts.meeting["rounds"])
        return {seat for held in rounds for seat in held["entered"]}

    def local(self, at: str) -> datetime:
        return datetime.fromisoformat(at).astimezone(self._zone)

    def timestamp(self, at: str | None) -> str | None:
        """With its offset, which is the only way to tell the repeated hour of a clock change."""
        return at and self.local(at).isoformat(" ", "seconds")

    def sentence(self, entry: Json) -> str:
        return describe(entry, self.name_of)

    def addenda(self, about: "Facts | None") -> list[Json]:
        """Those about one question, or else all that are about none of them."""
        numbers = {facts.number for facts in self.questions}
        return [
            each
            for each in self.meeting.get("addenda", ())
            if (each["question"] == about.number if about else each["question"] not in numbers)
        ]

    @cached_property
    def last_event(self) -> datetime:
        dissent = (each for facts in self.questions for each in facts.meeting["dissent"])
        times = [entry["at"] for entry in (*self.log, *dissent) if entry["at"]]
        return max(map(self.local, times), default=datetime.now(UTC))


class Facts:
    """One question. Its rounds count from 1, but for those in `record`, which are the API's."""

    def __init__(self, record: Record, minutes: Minutes, position: int) -> None:
        self.minutes, self.position = minutes, position
        self.number = record["question"]["number"]
        self.skipped = record["question"].get("skipped", False)
        self.anonymous, self.withheld = is_anonymous(record), answers_withheld(record)
        self.seats, self.held = minutes.seats, minutes.held
        self.named = minutes.named and not self.anonymous
        self.in_seat_order = minutes.in_seat_order
        self.local, self.timestamp = minutes.local, minutes.timestamp
        self._parts: dict[object, Any] = {}
        self.record: Any = without_hidden_words(record, kind_of(record))
        self.starting_rules = first_rules(record)

        numbers = sorted(held["number"] for held in record["meeting"]["rounds"])
        self._ordinals = {n: at for at, n in enumerate(numbers, 1)} if minutes.several else {}
        self.meeting = self._proceedings(self.record["meeting"])
        self.analysis = self._analysis(whole_analysis(record))
        self.rounds: list[Json] = self.analysis.get("rounds", [])
        self.insight: Json | None = self.analysis.get("insight")
        self.decision: Json | None = self.meeting["decision"]
        self.latest: Json | None = self.rounds[-1] if self.rounds else None
        self.seen: Json | None = self.latest
        """The result that stood when the decision was recorded, or stands now."""
        if self.decision:
            number = self.decision["round"]
            self.seen = next((each for each in self.rounds if each["round"] == number), None)

    def name_of(self, label: str | None) -> str:
        """In an anonymous question, a seat stands only for who did not answer."""
        if label and (label in self.seats or not self.anonymous):
            return self.minutes.name_of(label)
        if number := (label or "").partition("-")[2]:
            return _("Anonymous %(number)s", number=number)
        return str(ANONYMOUS)

    def ordinal(self, number: Any) -> Any:
        return self._ordinals.get(number, number)

    def _recounted(self, parts: Iterable[Json], field: str = "round") -> list[Json]:
        return [part | {field: self.ordinal(part[field])} for part in parts]

    def _proceedings(self, meeting: Any) -> Json:
        """In the reader's language, from the facts beside the record's own words."""
        return {
            **meeting,
            "rounds": [
                held | {"voided": why_voided("", anonymous=self.anonymous)}
                if held.get("overtaken")
                else held
                for held in self._recounted(meeting["rounds"], "number")
            ],
            "objections": self._recounted(meeting["objections"]),
            "decision": meeting["decision"] and self._recounted([meeting["decision"]])[0],
        }

    def _analysis(self, part: Json) -> Json:
        """Wherever an analysis or its insight lists `rounds`, each has its `round`."""
        inner = {name: self._analysis(each) for name, each in part.items() if type(each) is dict}
        rounds = {"rounds": self._recounted(part["rounds"])} if _lists_rounds(part) else {}
        return part | inner | rounds

    @property
    def chosen(self) -> list[str]:
        """What was decided: one option or several, or the moderator's own words."""
        choice = self.decision["choice"] if self.decision else []
        return [choice] if isinstance(choice, str) else choice

    def logged(self, *events: str) -> list[Json]:
        return [entry for entry in self.record["log"] if entry["event"] in events]

    def status(self, held: Json) -> str:
        """What became of one of the question's rounds."""
        if held["voided"] is not None:
            return "voided"
        if any(each["round"] == held["number"] for each in self.rounds):
            return "counted"
        return "open" if held["closed_at"] is None else "no result"

    def doubles(self, result: Json) -> list[str]:
        """The seats by which a result counted someone more than once."""
        rounds = (held for held in self.meeting["rounds"] if held["number"] == result["round"])
        return [seat for held in rounds for seat in held.get("doubles", ())]

    def answers(self) -> list[GivenAnswer]:
        """Every answer of the counted and the voided rounds. If `withheld`, each reason alone."""
        return self.part(_answers)

    def notes(self) -> Iterator[str]:
        """The method's notes, after those on how a file was read, which may quote its names."""
        if self.named:
            yield from (self.record["panel"] or {}).get("notes") or ()
        elif not self.held:
            yield _("Any notes on how the file was read are only in a report with names.")
        yield from each_once(((each["round"], each["noted"]) for each in self.rounds), self.name_of)

    @cached_property
    def changed_rules(self) -> set[str]:
        changes = (entry["detail"].get("changes", {}) for entry in self.logged("settings_changed"))
        return {name for change in changes for name in change}

    def part(self, kind: Callable[["Facts"], Part]) -> Part:
        """What one kind of question works out from the record, made once."""
        if kind not in self._parts:
            self._parts[kind] = kind(self)
        part: Part = self._parts[kind]
        return part


def _lists_rounds(part: Json) -> bool:
    # An option or a criterion may be called "rounds" too.
    rounds = part.get("rounds")
    return isinstance(rounds, list) and all(type(each) is dict for each in rounds)


def _answers(facts: Facts) -> list[GivenAnswer]:
    kind, found = kind_of(facts.record), []

    def parted(answer: Json) -> tuple[Json, list[Said]]:
        said = kind.reasons(answer)
        return kind.without_reasons(answer, [each.text for each in said]), said

    counted = {facts.ordinal(each.terms["number"]): each for each in rounds_in(facts.record)}
    for held in facts.meeting["rounds"]:
        number, entered, hidden = held["number"], set(held["entered"]), set(held["hidden"])
        answers = counted[number].answers if number in counted else held.get("answers", {})
        for seat in facts.in_seat_order(answers):
            marks = seat in hidden, seat in entered, number in counted
            found.append(GivenAnswer(number, seat, *parted(answers[seat]), *marks))
        for aside in held.get("set_aside", ()):
            seat = aside["seat"] or ""
            marks = aside.get("hidden", False), seat in entered, False
            found.append(
                GivenAnswer(number, seat, *parted(aside["answer"]), *marks, set_aside=True)
            )
        for each in held.get("reasons", ()):
            said = (
                [Said(each["text"], each["option"], each["stance"] or "")] if each["text"] else []
            )
            found.append(GivenAnswer(number, "", {}, said, not said, False, True))
    return found
