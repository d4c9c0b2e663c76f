"""What everyone in a meeting may see. It is read once for each change that concerns them all."""

from contextlib import AbstractContextManager
from functools import cache
from typing import Any, cast

from django.db.models.fields.json import KeyTransform

from decisions import kept
from decisions.contracts import kinds
from decisions.contracts.question import AnyRound, RoundStatus
from decisions.contracts.room import RoomFacts, RoomState
from decisions.models import Meeting, Round
from decisions.models.result import bytes_kept
from decisions.privacy import decision_for_the_room, too_few
from decisions.reports.log_words import why_voided
from decisions.state import agenda, namesakes, reasons, wording
from decisions.words import language, short_labels
from decisions.words.wording import translated, translating

# Beside its result: the facts, and the words made of them.
_BYTES = 2**18


class Room:
    """It keeps facts, for every reader. `common` and `public` word them for the one who asks."""

    def __init__(self, meeting: Meeting):
        question = meeting.question
        self.revision, self.round, self.asked = (
            meeting.room_revision,
            question.round,
            question.asked(),
        )
        self._results: dict[str, object] = {}
        self.over = meeting.decided or meeting.archived
        counted = question.rounds.filter(result=question.result_id or 0)
        # Django reads "terms__waived" by an exception that it keeps, and with it this whole room.
        waived = counted.values_list(KeyTransform("waived", "terms"), flat=True).first()
        self.view = question.kind.view(
            self.asked,
            waived=frozenset(waived or ()),
            excused=bool(self.round and agenda.excused(question, self.round)),
        )
        result, offered = self.asked.result, self.asked.options.offered
        self.withheld = result is not None and too_few(len(result.experts))
        self._decision = decision = question.decision
        if decision and (stood := question.result_of(decision["round"])):
            self._decision = decision_for_the_room(decision, len(stood.experts))
        questions = meeting.agenda()
        # Not through `self`: a room that held itself would keep its result after it is replaced.
        self.questions = by_id = {each.pk: each for each in questions}
        self.option_names = cache(lambda pk: by_id[pk].options.names)
        self._ordinal = agenda.ordinal(self.round) if self.round else 0
        # An update is news until any question has had a round on it.
        latest = meeting.rounds.filter(result__in=[each.result_id or 0 for each in questions])
        opened = max(latest.values_list("opened_revision", flat=True), default=0)
        self._wordings = wording.by_language(meeting)
        self.facts: RoomFacts = {
            "meeting": {
                "id": meeting.pk,
                "title": meeting.title,
                "briefing": meeting.briefing,
                "drill": meeting.drill,
                "archived": meeting.archived,
            },
            "question": {
                "number": question.number,
                "title": question.title,
                "kind": question.kind_name,
            },
            "agenda": agenda.outline(meeting, questions),
            "anonymous": question.anonymous,
            "suggesting": question.suggesting and not self.over,
            "alternatives": [option.name for option in offered],
            "languages": list(self._wordings),
            "descriptions": [option.description for option in offered],
            "renamed": {old: option.name for option in offered for old in option.former_names},
            "reasons": reasons.both_sides(question),
            "updates": [
                {"at": update.at, "text": update.text, "pending": update.revision > opened}
                for update in meeting.updates.all()
            ],
            "decision": decision,
            "doubtful_seats": namesakes.doubt(meeting).seats,
            "withheld": {"round": result.number} if result and self.withheld else None,
        }

    @classmethod
    def of(cls, meeting: Meeting) -> "Room":
        room: Room | None = kept.get(meeting.pk, "room")
        if room is None or room.revision != meeting.room_revision:
            room = cls(meeting)
            size = _BYTES + bytes_kept(meeting.pk, meeting.question.result_id)
            kept.put(meeting.pk, "room", room, size)
        return room

    def translating(self) -> AbstractContextManager[None]:
        return translating(self._wordings.get(language(), {}))

    def translations_of(self, *shown: object) -> dict[str, str]:
        """Only of the texts in what a reader is `shown`, since others may be kept from them."""
        given = self._wordings.get(language(), {})
        seen = set(wording.strings_in(shown)) if given else set()
        return {original: text for original, text in given.items() if original in seen}

    def common(self, *, with_result: bool = True) -> RoomState:
        with self.translating():
            names = list(map(translated, self.facts["alternatives"]))
            latest = self._round(self.round, with_result) if self.round else None
            result = self._result() if with_result and self.asked.result else None
        # An expert's reason must not fetch the translation of a text that it happens to equal.
        facts = {name: fact for name, fact in self.facts.items() if name != "reasons"}
        # A phone names an option that has been withdrawn.
        every_option = list(self.asked.options.names.values())
        return {
            **self.facts,
            "round": latest,
            "result": result,
            "translations": self.translations_of(facts, latest, result, every_option),
            "short_labels": None if (labels := short_labels(names)) == names else labels,
        }

    def _result(self) -> Any:
        if language() not in self._results:
            self._results[language()] = self.view.result()
        return self._results[language()]

    def public(self) -> RoomState:
        """For seats and the projector, with nothing drawn from one or two answers."""
        public = self.common(with_result=not self.withheld)
        public["decision"] = self._decision
        if self.withheld:
            public["reasons"] = []
        return public

    def _round(self, current: Round, with_result: bool) -> kinds.Round:
        latest: AnyRound = {
            "number": current.number,
            "ordinal": self._ordinal,
            "status": cast(RoundStatus, current.status),
            "kind": current.kind,
            "deadline": current.deadline,
            "lapsed": current.lapsed,
            "close_when_complete": current.close_when_complete,
            "voided": why_voided(current.voided, anonymous=self.asked.anonymous),
            "added": [option.name for option in self.asked.added_this_round],
        }
        return cast(kinds.Round, {**latest, **self.view.round(with_result=with_result)})
