"""A record, as the rows that a meeting held here would have, so that the console reads both alike.

Every result is computed here from the record's answers: nothing of its analysis is kept.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache, partial
from itertools import count, islice, product
from typing import Any

import orjson

from decisions import texts, tokens
from decisions.actions import answers, chunks, translations
from decisions.contracts.question import Action
from decisions.formats import record_schema as schema
from decisions.formats.record_questions import is_anonymous
from decisions.formats.record_schema import Record
from decisions.kinds.options import Option
from decisions.kinds.parts import Given, Json
from decisions.models import (
    Dissent,
    Meeting,
    Objection,
    Question,
    Reason,
    Result,
    Round,
    Seat,
    Suggestion,
    Update,
)
from decisions.privacy.hidden import hidden_words
from decisions.privacy.reader import Said
from decisions.reports import labels
from decisions.reports.record import (
    first_rules,
    rounds_in,
)
from decisions.state.agenda import current_of
from decisions.state.record import imported_seat_id

_ANSWERS_AT_ONCE = 500


def tidy(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(tidy, value))
    return texts.printable(value) if isinstance(value, str) else value


def _declared(part: Mapping[str, Any], shape: type) -> dict[str, Any]:
    """A file may have more fields, which nothing has checked."""
    return {name: tidy(part[name]) for name in shape.__annotations__ if name in part}


def question_from(meeting: Meeting, position: int, one: Record) -> Question:
    about, decided = one["question"], one["meeting"]["decision"]
    decision = decided and _declared(decided, schema.Decision)
    if decision and "actions" in decision:
        decision["actions"] = [_declared(action, Action) for action in decision["actions"]]
    return Question(
        meeting=meeting,
        number=about["number"],
        position=position,
        kind_name=about["kind"],
        skipped=about.get("skipped", False),
        suggesting=about.get("suggesting", False),
        lot=tokens.new_token() if is_anonymous(one) else "",
        title=texts.printable(one["meeting"]["title"]),
        decision=decision,
    )


def save_rows(meeting: Meeting, source: schema.Sitting, unpacked: Sequence["Unpacked"]) -> None:
    seats = _seats(meeting, source, unpacked)
    # A seat may have been merged into one that a later write brings.
    merged = [(seat.pk, seat.merged_into_id) for seat in seats if seat.merged_into_id]
    for seat in seats:
        seat.merged_into_id = None
    chunks.create_all(seats)
    for seat_id, into in merged:
        Seat.objects.filter(pk=seat_id).update(merged_into=into)
    for each in unpacked:
        each.save()
    Update.objects.bulk_create(
        Update(meeting=meeting, revision=0, **_said(each)) for each in source["updates"]
    )
    for written in source.get("addenda", ()):
        by = texts.printable(written["by"])
        meeting.addenda.create(question=written["question"], by=by, **_said(written))
    meeting.current_question = current_of([each.question for each in unpacked])
    meeting.seats_made = len(seats)
    meeting.rounds_made = max((number for each in unpacked for number in each.rounds), default=0)
    meeting.revision = meeting.room_revision = meeting.revision + 1
    meeting.save()
    translations.unpack(meeting, source.get("translations", {}))


def _seats(meeting: Meeting, source: schema.Sitting, unpacked: Sequence["Unpacked"]) -> list[Seat]:
    seat_id = partial(imported_seat_id, meeting.pk)
    listed: dict[str, Any] = {seat["id"]: seat for seat in source["seats"]}
    unpacked = [each for each in unpacked if not each.question.anonymous]
    counted = (pair for each in unpacked for pair in each.counted.items())
    answered = {seat: number for number, given in counted for seat in given.answers}
    speaking = (
        author
        for own in (each.source for each in unpacked)
        for said in (*own["objections"], *own["dissent"], *own.get("suggestions", ()))
        if (author := said.get("seat")) is not None
    )
    everyone = dict.fromkeys([*listed, *answered, *speaking])
    spare = count(max((seat["alias"] for seat in source["seats"]), default=0) + 1)
    unlisted = {"name": str(labels.UNLISTED), "simulated": False, "status": "seated"}
    seats: list[Seat] = []
    for label in everyone:
        seat: Any = listed.get(label) or unlisted | {"alias": next(spare)}
        alias = seat["alias"]
        name = texts.printable(seat.get("name") or schema.pseudonym(alias, seat["simulated"]))
        kept = seat.get("merged_into")
        seats.append(
            Seat(
                id=seat_id(label),
                meeting=meeting,
                number=len(seats) + 1,
                alias=alias,
                name=name,
                sort_name=texts.sortable(name),
                group=texts.printable(seat.get("group", "")),
                simulated=seat["simulated"],
                status=seat["status"],
                left=seat.get("left", False),
                merged_into_id=seat_id(kept) if kept in everyone else None,
                # Nobody is given the token.
                token_digest=tokens.digest(tokens.new_token()),
                joined_at=seat.get("joined_at") and datetime.fromisoformat(seat["joined_at"]),
                answered_round=answered.get(label, 0),
            )
        )
    return seats


class Unpacked:
    """One question."""

    def __init__(self, question: Question, record: Record) -> None:
        self.question, self.meeting, self.kind = question, question.meeting, question.kind
        self.record, self.source = record, record["meeting"]
        # An anonymous question's labels are no seat's, and stay as they are.
        as_seat = cache(partial(imported_seat_id, self.meeting.pk))
        self.seat_id = str if question.anonymous else as_seat
        self.counted = {given.terms["number"]: given for given in rounds_in(record)}
        self.rules = self._final_rules()
        self.options = self._options()
        self.keys = {name: option.key for name, option in self.options.items()}
        self.rounds = self._rounds()
        self.results: dict[int, Result] = {}
        self._play()

    def save(self) -> None:
        self.question.save()
        chunks.create_all(self.rounds.values())
        self._save_results()
        if not self.question.anonymous:
            self._save_answers()
        self._save_reasons()
        self._save_remarks()
        question = self.question
        question.stored_options = [vars(option) for option in self.options.values()]
        question.first_settings, question.stored_settings = first_rules(self.record), self.rules
        question.round = self.rounds[max(self.rounds)] if self.rounds else None
        question.result = self.results[max(self.results)] if self.results else None
        question.save()

    def _author(self, label: str | None) -> str | None:
        return None if label is None or self.question.anonymous else self.seat_id(label)

    def _logged(self, event: str) -> list[schema.Detail]:
        return [entry["detail"] for entry in self.record["log"] if entry["event"] == event]

    def _final_rules(self) -> dict[str, Any]:
        """A rule may have been changed after the last round."""
        played = [given.terms["settings"] for given in self.counted.values()]
        changed: dict[str, Any] = {}
        for entry in self.record["log"]:
            if entry["event"] == "question_edited":
                changed.clear()
            elif entry["event"] == "settings_changed":
                changed |= {k: new for k, (_, new) in entry["detail"].get("changes", {}).items()}
        return self.kind.rules(played[-1] if played else first_rules(self.record), changed)

    def _options(self) -> dict[str, Option]:
        listed: dict[str, Any] = {option["name"]: option for option in self.source["options"]}
        ranked = (name for given in self.counted.values() for name in given.terms["alternatives"])
        unlisted = {"description": "", "former_names": [], "withdrawn": True}
        options: dict[str, Option] = {}
        for index, name in enumerate(dict.fromkeys([*listed, *ranked])):
            option, tidied = listed.get(name, unlisted), texts.printable(name)
            # Results go by name, so two that differ only in what is tidied away must stay apart.
            while any(other.name == tidied for other in options.values()):
                tidied += "*"
            options[name] = Option(
                f"o{index}",
                tidied,
                texts.printable(option["description"]),
                list(map(texts.printable, option["former_names"])),
                option["withdrawn"],
                section=texts.printable(option.get("section", "")),
            )
        for name, option in listed.items():
            if earlier := options.get(option.get("replaces")):
                options[name].replaces = earlier.key
        return options

    def _rounds(self) -> dict[int, Round]:
        """Of a round that was still under way, a record has no answers to show."""
        played = self.record["analysis"]["rounds"] if self.record["analysis"] else ()
        kinds = {each["round"]: each["kind"] for each in played}
        return {
            held["number"]: Round(
                meeting=self.meeting,
                question=self.question,
                number=held["number"],
                kind=kinds.get(held["number"], "first"),
                status=Round.Status.CLOSED,
                voided=voided and ("" if held.get("overtaken") else texts.printable(voided)),
                opened_revision=0,
                closed_revision=0,
            )
            for held in self.source["rounds"]
            if (voided := held["voided"]) is not None or held["number"] in kinds
        }

    def _play(self) -> None:
        kind, rounds = self.kind, list(map(self._by_key, self.counted.values()))
        self.given, self.played = rounds, kind.replay(rounds)
        # With no seat, a reason could not be placed later.
        unseated = self.played if self.question.anonymous else ()
        self.placers = {result.number: kind.placer(result) for result in unseated}
        for given in rounds:
            held = self.rounds[given.terms["number"]]
            held.terms = terms = given.terms
            if "asked" in terms:
                held.asks = [terms["alternatives"][at] for at in terms["asked"]]
        names = {option.key: option.name for option in self.options.values()}
        self.insight = kind.insight(self.played, rounds[-1], names) if rounds else None

    def _save_results(self) -> None:
        for given, played in zip(self.given, self.played, strict=True):
            held = self.rounds[played.number]
            result = Result.of(self.kind, given, played, question=self.question, round=held)
            result.inputs = chunks.for_a_column(self.meeting.pk, bytes(result.inputs))
            result.frozen = chunks.for_a_column(self.meeting.pk, bytes(result.frozen))
            if given is self.given[-1]:
                result.insight = self.insight
            chunks.create_all([result])
            self.results[held.number] = result

    def _by_key(self, given: Given) -> Given:
        seat_id, keys, terms = self.seat_id, self.keys, given.terms
        return Given(
            terms
            | {
                "alternatives": [keys[name] for name in terms["alternatives"]],
                "waived": list(map(seat_id, terms["waived"])),
                "removed": list(map(seat_id, terms["removed"])),
            },
            {seat_id(seat): self.kind.renamed(a, keys) for seat, a in given.answers.items()},
            [(seat_id(a), seat_id(b), value) for a, b, value in given.trust],
            {seat_id(seat): group for seat, group in given.groups.items()},
        )

    def _reasons(self, number: int, label: str, answer: Json) -> Iterator[Said]:
        for said in self.kind.reasons(self.kind.renamed(answer, self.keys)):
            unplaced = said.stance is None and number in self.placers
            yield self.placers[number](label, said) if unplaced else said

    def _save_answers(self) -> None:
        kind, at = self.kind, self.meeting.created_at
        by_moderator = {held["number"]: set(held["entered"]) for held in self.source["rounds"]}
        for (number, given), entered in product(self.counted.items(), (False, True)):
            rows = (
                (self.seat_id(label), None, self._body(answer), kind.abstains(answer))
                for label, answer in given.answers.items()
                if (label in by_moderator[number]) == entered
            )
            while batch := list(islice(rows, _ANSWERS_AT_ONCE)):
                with chunks.briefly():
                    answers.insert(batch, self.rounds[number].pk, 0, at, entered=entered)

    def _body(self, answer: Json) -> str:
        return orjson.dumps(self.kind.renamed(answer, self.keys)).decode()

    def _save_reasons(self) -> None:
        hidden = hidden_words(self.record, self.kind)
        reasons: list[Reason] = []
        for number, given in self.counted.items():
            for label, answer in given.answers.items():
                reasons += (
                    Reason(
                        result=self.results[number],
                        seat_id=self._author(label),
                        text=texts.printable(text),
                        option=option,
                        stance=stance,
                        hidden=texts.gist(text) in hidden,
                    )
                    for text, option, stance in self._reasons(number, label, answer)
                )
        chunks.create_all(reasons)

    def _save_remarks(self) -> None:
        source, meeting = self.source, self.meeting
        # The log says whose objection was read, but not which of theirs.
        read = Counter(detail.get("seat") for detail in self._logged("objection_noted"))
        objections = []
        for each in source["objections"]:
            read[each["seat"]] -= 1
            response = _declared(each["response"], schema.Signed) if "response" in each else None
            objections.append(
                Objection(
                    meeting=meeting,
                    question=self.question,
                    seat_id=self._author(each["seat"]),
                    round=each["round"],
                    option=self.keys.get(each["option"] or ""),
                    noted=read[each["seat"]] >= 0 or response is not None,
                    response=response,
                    **_said(each),
                )
            )
        chunks.create_all(objections)
        # An export without names has only what became of each, which its record keeps.
        chunks.create_all(
            Suggestion(
                question=self.question,
                seat_id=self._author(each["seat"]),
                **_said(each),
                status="waiting" if each["status"] == "lapsed" else each["status"],
                option=self.keys.get(each["option"] or ""),
            )
            for each in source.get("suggestions", ())
            if "seat" in each
        )
        dissent = {each["seat"] or at: each for at, each in enumerate(source["dissent"])}
        chunks.create_all(
            Dissent(question=self.question, seat_id=self._author(each["seat"]), **_said(each))
            for each in dissent.values()
        )


def _said(each: Mapping[str, Any]) -> dict[str, Any]:
    at = {"at": datetime.fromisoformat(each["at"])} if each["at"] else {}
    return at | {"text": texts.printable(each.get("text", ""))}
