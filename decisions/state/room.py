"""What everyone in a meeting may see. It is built once for each change that concerns them all."""

import threading
from collections import OrderedDict
from typing import Any

import numpy as np
from django.utils.translation import gettext

from decisions.method import words
from decisions.method.analysis import summary_json
from decisions.method.limits import SMALLEST_SHOWN
from decisions.method.result import RoundResult
from decisions.models import Meeting, Round
from decisions.models.result import computed, named
from decisions.state import agenda, reasons

_GROUP_FIELDS = (
    *("round", "kind", "verdict", "leader", "rival", "backing", "ranking", "scores"),
    *("recommended", "decide", "next_round", "took_part", "seats", "quorate"),
)
_KEPT = 128

_rooms: OrderedDict[str, "Room"] = OrderedDict()
_lock = threading.Lock()


def result_in_words(summary: dict[str, Any]) -> dict[str, Any]:
    """The part of a round's result that is about the group alone."""
    return {
        **{name: summary[name] for name in _GROUP_FIELDS},
        "headline": words.headline(summary, gettext),
        "explanation": words.explanation(summary, gettext),
    }


def _too_few(result: RoundResult | None) -> bool:
    return result is not None and len(result.experts) < SMALLEST_SHOWN


class Room:
    def __init__(self, meeting: Meeting):
        self.revision = meeting.room_revision
        self.round = meeting.round
        self.options = meeting.options
        self.names = self.options.names
        self.result = meeting.latest_result()
        self.summary = summary_json(named(self.result, self.names)) if self.result else None
        updates = meeting.log.filter(event="update_posted").values_list("at", "detail", "revision")
        opened, _ = agenda.last_counted(meeting)
        counted = meeting.rounds.filter(result=meeting.result_id or 0)
        self.waived = frozenset(counted.values_list("terms__waived", flat=True).first() or ())
        self.common: dict[str, Any] = {
            "meeting": {
                "id": meeting.pk,
                "title": meeting.title,
                "briefing": meeting.briefing,
                "drill": meeting.drill,
                "archived": meeting.archived,
            },
            "alternatives": [option.name for option in self.options.offered],
            "descriptions": [option.description for option in self.options.offered],
            "renamed": {old: o.name for o in self.options.offered for old in o.former_names},
            "round": self._round(meeting, self.round) if self.round else None,
            "result": self._result(self.result) if self.result else None,
            "reasons": reasons.both_sides(meeting),
            "updates": [
                # Pending until a round that opened after it has a result.
                {"at": at, "text": detail["text"], "pending": revision > opened}
                for at, detail, revision in updates
            ],
            "decision": meeting.decision,
            "withheld": None,
        }
        self.withheld = _too_few(self.result)
        if self.result and self.withheld:
            self.common["withheld"] = {"round": self.result.number}
        self.public = self._public(meeting)

    def _public(self, meeting: Meeting) -> dict[str, Any]:
        """`common` for seats and the projector, with nothing drawn from one or two answers."""
        public, decision = dict(self.common), meeting.decision
        if self.withheld:
            public |= {"result": None, "reasons": []}
            public["round"] = {**public["round"], "focus": []}
        if decision and decision["round"]:
            seen = meeting.results.filter(round__number=decision["round"]).values_list("pk")
            if any(_too_few(computed(meeting.pk, pk)) for (pk,) in seen):
                public["decision"] = {**decision, "verdict": None, "recommended": None}
        return public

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

    def _round(self, meeting: Meeting, current: Round) -> dict[str, Any]:
        focus = []
        if self.result and current.kind == "focus" and current.status == Round.Status.OPEN:
            offered = {option.key for option in self.options.offered}
            keys = self.result.alternatives
            pairs = [(keys[a], keys[b]) for a, b in self.result.outcome.focus]
            focus = [[self.names[a], self.names[b]] for a, b in pairs if {a, b} <= offered]
        settings = meeting.settings
        excused = current.kind == "revision" and agenda.facts_changed(meeting, current)
        return {
            "number": current.number,
            "status": current.status,
            "kind": current.kind,
            "deadline": current.deadline,
            "lapsed": current.lapsed,
            "close_when_complete": current.close_when_complete,
            "voided": current.voided,
            "focus": focus,
            "added": [o.name for o in self.options.offered if o.added > current.opened_revision],
            # What an answer to advice will be judged by, so that an expert can be told beforehand.
            "judging": {
                "refusal_threshold": settings.refusal_threshold,
                "penalties": settings.penalties and not excused,
                "altruism": settings.altruism,
                "recovery": settings.recovery,
            },
        }

    def _result(self, result: RoundResult) -> dict[str, Any]:
        assert self.summary
        return {
            **result_in_words(self.summary),
            "experts": len(result.experts),
            "consensus": result.consensus.group,
            "consensus_if_followed": result.advice.group_if_followed,
            "group_threshold": result.settings.group_threshold,
            "cluster_threshold": result.settings.cluster_threshold,
            "backing_threshold": result.settings.backing_threshold,
            "camps": sorted(
                int(size)
                for size in np.bincount(result.clustering.labels)
                if size >= SMALLEST_SHOWN
            )[::-1],
        }
