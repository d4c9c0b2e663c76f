"""Bringing a record back as a read-only meeting.

It is unpacked into the rows that a meeting held here would have, so that the console reads both
alike. The file is kept too, for its log and for exports.
"""

import re
from collections import Counter
from dataclasses import replace
from functools import cache, partial
from typing import Any

import orjson
from django.contrib.auth.models import User

from decisions import texts, tokens
from decisions.actions.change import Change, writing
from decisions.kinds.options import Option
from decisions.kinds.parts import Given
from decisions.method.answers import renamed
from decisions.method.errors import InputError
from decisions.method.panel import RoundInput
from decisions.models import (
    Answer,
    Dissent,
    ImportedRecord,
    Meeting,
    Objection,
    Question,
    Reason,
    Result,
    Round,
    Seat,
    Update,
)
from decisions.reports import labels
from decisions.reports.facts import Facts
from decisions.reports.record import Record, first_difference, read_record, upgraded
from decisions.state.record import imported_seat_id


def import_record(owner: User, data: bytes) -> Meeting:
    record = read_record(data)
    if difference := first_difference(record):
        raise InputError(f"This record does not recompute, so it was not imported. {difference}")
    source = record["meeting"]
    decision = source["decision"] and {
        name: texts.printable(value) if isinstance(value, str) else value
        for name, value in source["decision"].items()
        if name in ("choice", "reason", "by", "at", "round", "verdict", "recommended")
    }
    meeting = Meeting(
        briefing=texts.printable(source["briefing"]),
        drill=source["drill"],
        time_zone=source["time_zone"],
        imported=True,
        owner=owner,
        chair=owner,
    )
    question = Question(
        meeting=meeting, number=1, title=texts.printable(source["title"]), decision=decision
    )
    # Before the lock is taken: playing the rounds again takes seconds in a large meeting.
    unpacked = _Unpacked(question, record)
    with writing():
        meeting.save(force_insert=True)
        meeting.moderators.add(owner)
        question.save()
        ImportedRecord.objects.create(meeting=meeting, data=data)
        Change(meeting, owner).log("record_imported")
        unpacked.save()
    return meeting


def unpack_earlier_imports() -> None:
    """The first release kept only the file, and gave such a meeting no rules."""
    packed = ImportedRecord.objects.filter(meeting__current_question__stored_settings={})
    for meeting_id in list(packed.values_list("meeting", flat=True)):
        record = upgraded(orjson.loads(packed.get(meeting=meeting_id).data))
        if first_difference(record):
            # Results that this release computes differently are left to the report.
            record |= {"panel": None, "analysis": None}
        unpacked = _Unpacked(Meeting.current(meeting_id).question, record)
        with writing():
            unpacked.save()


class _Unpacked:
    def __init__(self, question: Question, record: Record) -> None:
        self.question, self.meeting, self.facts = question, question.meeting, Facts(record)
        self.seat_id = cache(partial(imported_seat_id, self.meeting.pk))
        self.rules = self.facts.final_rules
        self.options = self._options()
        self.keys = {name: option.key for name, option in self.options.items()}
        self.rounds = self._rounds()
        self.results = self._results()
        self.answers = [given for given in self.facts.answers() if given.counted]

    def save(self) -> None:
        meeting, seats = self.meeting, self._seats()
        Seat.objects.bulk_create(seats)
        Round.objects.bulk_create(self.rounds.values())
        Result.objects.bulk_create(self.results.values())
        self._save_answers()
        self._save_remarks()
        question = self.question
        question.stored_options = [vars(option) for option in self.options.values()]
        question.first_settings, question.stored_settings = self.facts.starting_rules, self.rules
        question.round = self.rounds[max(self.rounds)] if self.rounds else None
        question.result = self.results[max(self.results)] if self.results else None
        question.save()
        meeting.current_question, meeting.seats_made = question, len(seats)
        meeting.rounds_made = max(self.rounds, default=0)
        meeting.revision = meeting.room_revision = meeting.revision + 1
        meeting.save()

    def _options(self) -> dict[str, Option]:
        listed = {option["name"]: option for option in self.facts.meeting["options"]}
        ranked = (name for given in self.facts.panel.rounds for name in given.alternatives)
        unlisted = {"description": "", "former_names": [], "withdrawn": True}
        return {
            name: Option(
                f"o{index}",
                texts.printable(name),
                texts.printable(option["description"]),
                list(map(texts.printable, option["former_names"])),
                option["withdrawn"],
            )
            for index, name in enumerate(dict.fromkeys([*listed, *ranked]))
            for option in [listed.get(name, unlisted)]
        }

    def _seats(self) -> list[Seat]:
        facts = self.facts
        dissent = {each["seat"]: each for each in facts.meeting["dissent"]}
        answered = {given.seat: given.round for given in self.answers}
        objecting = (each["seat"] for each in facts.meeting["objections"])
        everyone = dict.fromkeys([*facts.seats, *answered, *objecting, *dissent])
        unlisted = {"pseudonym": labels.UNLISTED, "simulated": False, "status": "seated"}
        listed = [facts.seats.get(label, unlisted) for label in everyone]
        seats: list[Seat] = []
        for label, seat, alias in zip(everyone, listed, _aliases(listed), strict=True):
            name = texts.printable(seat.get("name") or seat["pseudonym"])
            kept = seat.get("merged_into")
            seats.append(
                Seat(
                    id=self.seat_id(label),
                    meeting=self.meeting,
                    number=len(seats) + 1,
                    alias=alias,
                    name=name,
                    sort_name=texts.sortable(name),
                    simulated=seat["simulated"],
                    status=seat["status"],
                    left=seat.get("left", False),
                    merged_into_id=self.seat_id(kept) if kept in everyone else None,
                    # Nobody is given the token.
                    token_digest=tokens.digest(tokens.new_token()),
                    joined_at=seat.get("joined_at") and facts.local(seat["joined_at"]),
                    answered_round=answered.get(label, 0),
                )
            )
        return seats

    def _rounds(self) -> dict[int, Round]:
        """Of a round that was still under way, a record has no answers to show."""
        facts, kinds = self.facts, {each["round"]: each["kind"] for each in self.facts.rounds}
        return {
            held["number"]: Round(
                meeting=self.meeting,
                question=self.question,
                number=held["number"],
                kind=kinds.get(held["number"], "first"),
                status=Round.Status.CLOSED,
                voided=held["voided"] and texts.printable(held["voided"]),
                opened_revision=0,
                closed_revision=0,
            )
            for held in facts.meeting["rounds"]
            if facts.status(held) in ("counted", "voided")
        }

    def _results(self) -> dict[int, Result]:
        results, played, kind = {}, None, self.question.kind
        for named in self.facts.panel.rounds:
            given = self._by_key(named)
            played = kind.play(played, given)
            held = self.rounds[played.number]
            held.terms = {**given.terms, "number": played.number}
            results[played.number] = Result.of(
                kind, given, played, question=self.question, round=held
            )
        if insight := self.facts.insight:
            results[max(results)].insight = labels.in_insight(insight, self.seat_id)
        return results

    def _by_key(self, given: RoundInput) -> Given:
        seat_id, keys = self.seat_id, self.keys
        keyed = replace(
            given,
            alternatives=tuple(keys[name] for name in given.alternatives),
            answers={seat_id(seat): renamed(a, keys) for seat, a in given.answers.items()},
            trust=[(seat_id(a), seat_id(b), value) for a, b, value in given.trust],
            waived=tuple(map(seat_id, given.waived)),
            removed=tuple(map(seat_id, given.removed)),
        )
        return Given(_terms(keyed), keyed.answers, keyed.trust)

    def _save_answers(self) -> None:
        answers, reasons = [], []
        said = dict(zip(self.results, self.facts.panel.rounds, strict=True))
        for given in self.answers:
            seat, answer = self.seat_id(given.seat), said[given.round].answers[given.seat]
            answers.append(
                Answer(
                    round=self.rounds[given.round],
                    seat_id=seat,
                    body=orjson.dumps(renamed(answer, self.keys)).decode(),
                    entered=given.entered,
                    revision=0,
                    at=self.meeting.created_at,
                )
            )
            if "reason" in answer:
                result, text = self.results[given.round], texts.printable(answer["reason"])
                reasons.append(Reason(result=result, seat_id=seat, text=text, hidden=given.hidden))
        Answer.objects.bulk_create(answers)
        Reason.objects.bulk_create(reasons)

    def _save_remarks(self) -> None:
        facts, meeting = self.facts, self.meeting
        # The log says whose objection was read, but not which of theirs.
        read = Counter(entry["detail"].get("seat") for entry in facts.logged("objection_noted"))
        objections = []
        for each in facts.meeting["objections"]:
            read[each["seat"]] -= 1
            objections.append(
                Objection(
                    meeting=meeting,
                    question=self.question,
                    seat_id=self.seat_id(each["seat"]),
                    round=each["round"],
                    option=self.keys.get(each["option"]),
                    text=texts.printable(each["text"]),
                    at=facts.local(each["at"]),
                    noted=read[each["seat"]] >= 0,
                )
            )
        Objection.objects.bulk_create(objections)
        Update.objects.bulk_create(
            Update(meeting=meeting, revision=0, **self._said(each))
            for each in facts.meeting["updates"]
        )
        Dissent.objects.bulk_create(
            Dissent(question=self.question, seat_id=self.seat_id(seat), **self._said(each))
            for seat, each in {each["seat"]: each for each in facts.meeting["dissent"]}.items()
        )

    def _said(self, each: Record) -> dict[str, Any]:
        return {"at": self.facts.local(each["at"]), "text": texts.printable(each["text"])}


def _aliases(seats: list[Record]) -> list[int]:
    """The numbers in their pseudonyms, unless someone has reworded those."""
    found = [re.search(r" ([0-9]{1,9})$", seat["pseudonym"]) for seat in seats]
    numbers = [int(match[1]) for match in found if match]
    return numbers if len(set(numbers)) == len(seats) else list(range(1, len(seats) + 1))


def _terms(given: RoundInput) -> Any:
    terms = {name: value for name, value in vars(given).items() if name not in ("answers", "trust")}
    return terms | {"settings": given.settings.as_json()}
