"""What everyone in a meeting may see. It is read once for each change that concerns them all."""

import threading
from collections import OrderedDict
from typing import Any

from decisions.kinds.parts import Played
from decisions.method.limits import SMALLEST_SHOWN
from decisions.models import Meeting, Round
from decisions.reports.log_words import why_voided
from decisions.state import agenda, reasons

_KEPT = 128

_rooms: OrderedDict[str, "Room"] = OrderedDict()
_lock = threading.Lock()


def _too_few(result: Played | None) -> bool:
    return result is not None and len(result.experts) < SMALLEST_SHOWN


class Room:
    """It keeps facts, for every reader. `common` and `public` word them for the one who asks."""

    def __init__(self, meeting: Meeting):
        question = meeting.question
        self.revision, self.round, self.asked = (
            meeting.room_revision,
            question.round,
            question.asked(),
        )
        self.over = meeting.decided or meeting.archived
        counted = question.rounds.filter(result=question.result_id or 0)
        self.view = question.kind.view(
            self.asked,
            waived=frozenset(counted.values_list("terms__waived", flat=True).first() or ()),
            excused=bool(self.round and agenda.excused(question, self.round)),
        )
        result, offered = self.asked.result, self.asked.options.offered
        self.withheld = _too_few(result)
        self._decision = decision = question.decision
        if decision and _too_few(question.result_of(decision["round"])):
            self._decision = {**decision, "verdict": None, "recommended": None}
        opened, _ = agenda.last_counted(question)
        self.facts: dict[str, Any] = {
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
            "alternatives": [option.name for option in offered],
            "descriptions": [option.description for option in offered],
            "renamed": {old: option.name for option in offered for old in option.former_names},
            "reasons": reasons.both_sides(question),
            "updates": [
                # Pending until a round that opened after it has a result.
                {"at": update.at, "text": update.text, "pending": update.revision > opened}
                for update in meeting.updates.all()
            ],
            "decision": decision,
            "withheld": {"round": result.number} if result and self.withheld else None,
        }

    @classmethod
    def of(cls, meeting: Meeting) -> "Room":
        with _lock:
            room = _rooms.get(meeting.pk)
        if room is None or room.revision != meeting.room_revision:
            room = cls(meeting)
        with _lock:
            _rooms[meeting.pk] = room
            _rooms.move_to_end(meeting.pk)
            if len(_rooms) > _KEPT:
                _rooms.popitem(last=False)
        return room

    def common(self, *, with_result: bool = True) -> dict[str, Any]:
        return {
            **self.facts,
            "round": self.round and self._round(self.round, with_result),
            "result": self.view.result() if with_result and self.asked.result else None,
        }

    def public(self) -> dict[str, Any]:
        """For seats and the projector, with nothing drawn from one or two answers."""
        public = self.common(with_result=not self.withheld) | {"decision": self._decision}
        return public | {"reasons": []} if self.withheld else public

    def _round(self, current: Round, with_result: bool) -> dict[str, Any]:
        return {
            "number": current.number,
            "status": current.status,
            "kind": current.kind,
            "deadline": current.deadline,
            "lapsed": current.lapsed,
            "close_when_complete": current.close_when_complete,
            "voided": why_voided(current.voided),
            "added": [option.name for option in self.asked.added_this_round],
            **self.view.round(with_result=with_result),
        }
