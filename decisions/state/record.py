"""The record of a meeting, put together from its frozen results. Every export reads this."""

import re
from collections.abc import Callable, Container, Iterable
from datetime import datetime
from functools import partial
from typing import Any

import orjson

from decisions import kept, texts, tokens
from decisions.errors import Conflict
from decisions.formats import record_schema as schema
from decisions.formats.record_questions import apart, each_question, together
from decisions.formats.record_schema import Record
from decisions.formats.record_versions import FORMAT, VERSION
from decisions.kinds.options import Option
from decisions.kinds.parts import Given
from decisions.method.lazy import weight
from decisions.models import (
    ImportedRecord,
    Meeting,
    Objection,
    Question,
    Reason,
    Round,
    Seat,
)
from decisions.models.chunk import each_chunk, joined
from decisions.privacy.unnamed import labels_in, without_names
from decisions.reports.log_words import why_voided
from decisions.reports.record import kind_of, record_bytes, seal, unnamed
from decisions.state import anonymous, authors, set_aside, wording
from decisions.state.analysis import analysis_of
from decisions.state.log import entries
from decisions.words import speaking
from decisions.words.catalogue import SOURCE


def _imported(meeting: Meeting) -> Record:
    """Without its analysis."""
    stored = ImportedRecord.objects.values_list("record", flat=True).get(meeting=meeting)
    if not stored:
        raise Conflict("This release cannot read the record that this meeting was imported from.")
    record: Record = orjson.loads(joined(stored))
    return record


def imported_seat_id(meeting_id: str, label: str) -> str:
    """The record's own id may be taken. Its end is kept, which is a namesake's tag in reports."""
    fresh = tokens.id_from(f"{meeting_id} {label}")
    return fresh[:-4] + label[-4:] if re.fullmatch("[a-z0-9]{12}", label) else fresh


def rounds_given(question: Question) -> list[Given]:
    if question.result_id is None:
        raise Conflict("No round has a result yet.")
    stored = question.counted().select_related("round").defer("frozen", "insight")
    return [result.given() for result in stored]


def _time(moment: datetime | None) -> Any:
    return moment.isoformat() if moment else None


def log_of(meeting: Meeting) -> list[Any]:
    if meeting.imported:
        return list(_imported(meeting)["log"])
    # When an anonymous remark came could tell whose it is.
    unnamed = meeting.questions.exclude(lot="").values("number")
    remarks = "objection_raised", "suggestion_made"
    return entries(meeting, meeting.log.exclude(question__in=unnamed, event__in=remarks))


def _doubles(question: Question, seats: list[Seat]) -> dict[int, list[str]]:
    """By round, the merged seats by which its result counted someone a second time."""
    merged = {seat.pk: seat.merged_into_id for seat in seats if seat.merged_into_id}

    def find() -> dict[int, list[str]]:
        found: dict[int, list[str]] = {}
        for result in question.counted_results():
            people = set(result.experts)
            for seat in sorted(people & merged.keys()):
                if merged[seat] in people:
                    found.setdefault(result.number, []).append(seat)
                people.add(merged[seat])
        return found

    key = "doubles", question.result_id, *merged.items()
    return kept.made(question.meeting_id, key, find, weight) if merged else {}


def _rounds(
    meeting: Meeting, question: Question, doubles: dict[int, list[str]], every_answer: bool
) -> list[schema.Round]:
    names, renamed = question.options.names, question.kind.renamed
    hushed = Reason.objects.filter(result__question=question, hidden=True).values("seat")
    theirs = Reason.objects.filter(result__question=question, seat__in=hushed).order_by("pk")
    said = list(theirs.values_list("result__round", "seat", "text", "hidden"))
    # Hiding goes for the words, but a voided round has no reasons of its own to mark.
    hidden_elsewhere = set(meeting.hidden_words) - {
        texts.gist(text) for _, _, text, hid in said if hid
    }
    entered_in = set(question.rounds.filter(answers__entered=True).values_list("pk", flat=True))
    aside = dict(set_aside.by_round(meeting, question, every_answer=every_answer))

    def describe(past: Round) -> schema.Round:
        terms = past.terms or {}
        detailed = past.voided is not None or past.pk in entered_in or not terms
        answers = past.latest_answers() if detailed else {}
        reasons = [(seat, text, hid) for round_id, seat, text, hid in said if round_id == past.pk]
        if past.voided is not None and hidden_elsewhere and not question.anonymous:
            reasons = [
                (seat, each.text, texts.gist(each.text) in hidden_elsewhere)
                for seat, stored in answers.items()
                for each in question.kind.reasons(stored.answer)
            ]
        hidden = dict.fromkeys(seat for seat, _, hid in reasons if hid)
        described: schema.Round = {
            "number": past.number,
            "kind": past.kind,
            "opened_at": _time(past.opened_at),
            "closed_at": _time(past.closed_at),
            "voided": why_voided(past.voided, anonymous=question.anonymous),
            "seats": terms.get("seats"),
            "answered": terms["seats"] - len(terms["absent"]) if terms else len(answers),
            "absent": sorted(terms.get("absent", ())),
            "entered": [seat for seat, (_, _, entered) in answers.items() if entered],
            "hidden": list(hidden),
        }
        if any(seat in hidden and not hid for seat, _, hid in reasons):
            described["hidden_words"] = sorted({texts.gist(t) for _, t, hid in reasons if hid})
        if question.anonymous:
            gists = sorted({texts.gist(text) for _, text, hid in reasons if hid})
            described |= {"hidden": [], "hidden_words": gists}
        elif past.voided is not None:
            described["answers"] = {seat: renamed(a, names) for seat, (a, _, _) in answers.items()}
        if past.voided == "":
            described["overtaken"] = True
        if past.number in doubles:
            described["doubles"] = doubles[past.number]
        if aside.get(past.number):
            described["set_aside"] = aside[past.number]
        return described

    return [describe(past) for past in question.rounds.order_by("number")]


def _seat(seat: Seat) -> schema.Seat:
    status: Any = seat.status
    described: schema.Seat = {
        "id": seat.pk,
        "name": seat.name,
        "alias": seat.alias,
        "pseudonym": schema.pseudonym(seat.alias, seat.simulated),
        "simulated": seat.simulated,
        "status": status,
        "joined_at": _time(seat.joined_at),
    }
    if seat.group:
        described["group"] = seat.group
    if seat.merged_into_id:
        described["merged_into"] = seat.merged_into_id
    if seat.left and seat.status == Seat.Status.REMOVED:
        described["left"] = True
    return described


def _options(question: Question) -> list[schema.Option]:
    names = question.options.names

    def describe(option: Option) -> schema.Option:
        described: schema.Option = {
            "name": option.name,
            "description": option.description,
            "former_names": option.former_names,
            "withdrawn": option.withdrawn,
        }
        if option.section:
            described["section"] = option.section
        if option.replaces:
            described["replaces"] = names[option.replaces]
        return described

    return list(map(describe, question.options.all))


def _sitting(meeting: Meeting, seats: list[Seat]) -> schema.Sitting:
    people = dict(meeting.moderators.order_by("username").values_list("pk", "username"))
    sitting: schema.Sitting = {
        "id": meeting.pk,
        "briefing": meeting.briefing,
        "drill": meeting.drill,
        "time_zone": meeting.time_zone,
        "created_at": _time(meeting.created_at),
        "owner": people.pop(meeting.owner_id),
        "deputies": list(people.values()),
        "groups": meeting.groups,
        "seats": list(map(_seat, seats)),
        "updates": [{"at": _time(each.at), "text": each.text} for each in meeting.updates.all()],
        "addenda": [
            {"at": _time(each.at), "by": each.by, "question": each.question, "text": each.text}
            for each in meeting.addenda.all()
        ],
    }
    return sitting | {"translations": given} if (given := wording.in_force(meeting)) else sitting


def _proceedings(
    meeting: Meeting, question: Question, seats: list[Seat], every_answer: bool
) -> schema.Proceedings:
    names = question.options.names

    alias = {seat.pk: seat.alias for seat in seats}

    def remark(said: authors.Remark) -> schema.Dissent:
        return {
            "at": _time(authors.time_of(question, said)),
            "seat": authors.author(question, said.seat_id, str)["seat"],
            "text": said.text,
        }

    def objection(raised: Objection) -> schema.Objection:
        described: schema.Objection = {
            **remark(raised),
            "round": raised.round,
            "option": names.get(raised.option or ""),
        }
        return described | {"response": raised.response} if raised.response else described

    raised = meeting.objections.filter(question=question)
    dissent = map(remark, authors.in_order(question, question.dissent.all()))
    return {
        "title": question.title,
        "settings": question.kind.rules(question.first_settings, {}),
        "options": _options(question),
        "rounds": _rounds(meeting, question, _doubles(question, seats), every_answer),
        "suggestions": [
            {
                **remark(each),
                "status": question.outcome_of(each),
                "option": names.get(each.option or ""),
            }
            for each in authors.in_order(question, question.suggestions.all())
        ],
        "objections": list(map(objection, authors.in_order(question, raised))),
        "dissent": sorted(dissent, key=lambda each: alias.get(each["seat"] or "", 0)),
        "decision": question.decision,
    }


def _panel(question: Question) -> dict[str, Any] | None:
    if question.result_id is None:
        return None
    return question.kind.panel(question.title, rounds_given(question), question.options.names)


def _own(meeting: Meeting, agenda: list[Question], every_answer: bool) -> Record:
    seats = list(meeting.seats.defer("trust").order_by("alias"))
    sitting, log = _sitting(meeting, seats), log_of(meeting)

    def one(question: Question) -> Record:
        return {
            "format": FORMAT,
            "version": VERSION,
            "method_version": question.settings["method_version"],
            "question": {
                "number": question.number,
                "kind": question.kind_name,
                "position": question.position,
                "skipped": question.skipped,
                "suggesting": question.suggesting,
                "anonymous": question.anonymous,
            },
            "panel": None,
            "analysis": None,
            "log": log,
            "meeting": {**sitting, **_proceedings(meeting, question, seats, every_answer)},
        }

    return together(map(one, agenda), meeting.question.number)


class Frame:
    """A meeting's record without what its results give, which is nearly all of a large one."""

    # A record's few sentences are in one language, so that a meeting has one fingerprint.
    @speaking(SOURCE)
    def __init__(self, meeting: Meeting, *, every_answer: bool = False) -> None:
        self.every_answer = every_answer
        # Before the seats, so that every seat of a result is among them.
        self.meeting, self.agenda = meeting, meeting.agenda()
        self.record = (
            _imported(meeting) if meeting.imported else _own(meeting, self.agenda, every_answer)
        )
        # An earlier release numbered the one question that it imported 1, whatever its file said.
        numbers = (one["question"]["number"] for one in apart(self.record))
        self._questions = dict(zip(numbers, self.agenda, strict=True))
        if meeting.imported:
            file = ImportedRecord.objects.values_list("data", flat=True).get(meeting=meeting)
            self.record = each_question(self.record, self._tidied)
            self.record["came_as"] = partial(each_chunk, file)

    def _question(self, one: Record) -> Question:
        return self._questions[one["question"]["number"]]

    def _tidied(self, one: Record) -> Record:
        question = self._question(one)
        tidied = one["meeting"] | {"options": _options(question), "decision": question.decision}
        return one | {"meeting": tidied}

    def with_reasons(self, withheld: Container[int]) -> Record:
        """For the questions of these numbers, whose answers the record leaves out."""

        def question(one: Record) -> Record:
            if one["question"]["number"] not in withheld:
                return one
            rounds = anonymous.with_reasons(self._question(one), one["meeting"]["rounds"])
            return one | {"meeting": one["meeting"] | {"rounds": rounds}}

        return each_question(self.record, question)

    @speaking(SOURCE)
    def whole(self) -> Record:
        """An imported meeting's figures are those that the import computed, under its labels."""
        imported = self.meeting.imported
        in_file = labels_in(self.record, kind_of) if imported else ()
        label = {imported_seat_id(self.meeting.pk, each): each for each in in_file}.__getitem__

        def computed(one: Record) -> tuple[Any, Any]:
            question = self._question(one)
            kind, panel, analysis = question.kind, _panel(question), analysis_of(question)
            if panel and analysis and question.anonymous and not imported:
                return anonymous.computed(question, panel, analysis, whole=self.every_answer)
            if panel and analysis and one["panel"] and not question.anonymous:
                panel = one["panel"] | kind.relabelled_panel(panel, label)
                analysis = kind.relabelled_analysis(analysis, label)
            return panel, analysis

        parts = {one["question"]["number"]: computed(one) for one in apart(self.record)}
        withheld = {number for number, (panel, analysis) in parts.items() if analysis and not panel}
        return holding(self.with_reasons(withheld), parts.__getitem__)


def holding(record: Record, parts: Callable[[int], Iterable[Any]]) -> Record:
    """With the panel and the analysis that `parts` gives for each question's number."""

    def question(one: Record) -> Record:
        panel, analysis = parts(one["question"]["number"])
        return one | {"panel": panel, "analysis": analysis}

    return each_question(record, question)


def has_names(meeting: Meeting) -> bool:
    return not meeting.imported or any("name" in s for s in _imported(meeting)["meeting"]["seats"])


def file_by_seat(meeting: Meeting, top: int, *, names: bool = False) -> bytes:
    """For a moderator's scripts, which know the seats by their ids."""
    whole = Frame(meeting).whole()
    if whole["other_questions"] and whole["question"]["number"] != top:
        whole = seal(together(apart(whole), top))
    return record_bytes(whole if names or whole.get("keyed_by_lot") else seal(without_names(whole)))


@speaking(SOURCE)
def record_of(meeting: Meeting, *, names: bool = False) -> Record:
    """What exports are made from. Without `names` it is keyed afresh, by lot."""
    whole = Frame(meeting).whole()
    return whole if names else unnamed(whole)


@speaking(SOURCE)
def record_for_an_inquiry(meeting: Meeting) -> Record:
    """Without names, and with the answers that a moderator's record of it may leave out."""
    return unnamed(Frame(meeting, every_answer=True).whole())
