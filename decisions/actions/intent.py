"""A moderator's write happens once, and only to the meeting as its sender saw it.

The request says which revision its sender was looking at, and gives the write a key. `Change`
checks both, so no action has to.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User

from decisions import tokens
from decisions.errors import Conflict
from decisions.models import Meeting, Question, Receipt
from decisions.reports.log_sentences import OF_THE_MEETING
from decisions.reports.log_words import describe
from decisions.state.log import entries
from decisions.state.roster import seat_names

# Events that change the same thing. Any other has a subject of its own.
_SUBJECTS = {
    "rounds": ("round_opened", "round_closed", "round_computed", "round_voided"),
    "options": (
        "option_added",
        "option_renamed",
        "option_described",
        "option_withdrawn",
        "question_edited",
        "option_reworded",
        "option_reopened",
        "option_moved",
    ),
    "closing": ("round_extended", "closing_set"),
    "skipping": ("question_skipped", "question_restored"),
    "suggesting": ("suggesting_started", "suggesting_stopped"),
    "door": ("door_locked", "door_unlocked"),
    "drill": ("drill_marked", "drill_unmarked"),
    "archive": ("archived", "unarchived"),
    "team": ("deputy_added", "deputy_removed", "chair_handed_over"),
}
_SUBJECT_OF = {event: subject for subject, events in _SUBJECTS.items() for event in events}
# What else the sender of an event must have seen.
_RESTS_ON = {
    "round_opened": ("update_posted",),
    "round_closed": ("closing", "time_given_back"),
    "answer_entered": ("options",),
    "answers_imported": ("rounds", "options"),
    "decision_recorded": ("rounds", "options", "update_posted", "objection_raised"),
    "agenda_reordered": ("question_added", "skipping"),
    "question_edited": ("settings_changed", "meeting_edited"),
}
# Each of these stands alone, and says nothing of the others of its kind or of its seat.
_INDEPENDENT = (
    *("objection_noted", "suggestion_made", "suggestions_accepted", "suggestions_merged"),
    *("suggestions_declined", "question_added", "question_reached", "addendum_added"),
)
# Someone who works down a list presses the next row before the last one's reply has come.
_ROW_BY_ROW = ("option_added", "deputy_removed")


class Stale(Conflict):
    """Something that this write bears on was done after its sender last looked."""

    def __init__(self, since: str):
        super().__init__(
            "Nothing was done, because the meeting had just changed. %(since)s "
            "If you still want this, try again.",
            since=since,
        )

    def extra(self) -> dict[str, bool]:
        return {"stale": True}


class AlreadyDone(Conflict):
    def __init__(self, meeting_id: str):
        super().__init__("This had already gone through, so it was not done again.")
        self.meeting_id = meeting_id

    def extra(self) -> dict[str, bool]:
        return {"done": True}


@dataclass
class Intent:
    seen: int | None = None
    key: str | None = None


_intent: ContextVar[Intent | None] = ContextVar("intent", default=None)


@contextmanager
def intending(intent: Intent) -> Iterator[None]:
    before = _intent.set(intent)
    try:
        yield
    finally:
        _intent.reset(before)


def require_first_time(meeting: Meeting, who: User) -> None:
    """The receipt is in the write's own transaction, so it exists only if the write does."""
    if (intent := _intent.get()) and intent.key:
        digest, intent.key = tokens.digest(f"{who.pk} {intent.key}"), None
        receipt, first = Receipt.objects.get_or_create(pk=digest, defaults={"meeting": meeting})
        if not first:
            raise AlreadyDone(receipt.meeting_id)


def seen_revision() -> int | None:
    return intent.seen if (intent := _intent.get()) else None


def _subjects(event: str, detail: Mapping[str, Any]) -> set[str]:
    if event in _INDEPENDENT:
        return set()
    if "seat" in detail:
        return {detail["seat"]}
    if event == "settings_changed":
        return set(detail["changes"])
    if event == "texts_translated":
        return {f"{detail['language']}: {original}" for original in detail["translations"]}
    if event == "meeting_edited":
        return detail.keys() & {"title", "briefing"}
    return {_SUBJECT_OF.get(event, event)}


def require_seen(
    meeting: Meeting, who: User, event: str, detail: Mapping[str, Any], about: Question | None
) -> None:
    """Answers raise the revision all the time, so only a change to the same subject counts.

    A write to whichever question is current also rests on that being the one its sender saw.
    """
    if (seen := seen_revision()) is None:
        return
    subjects, rests_on = _subjects(event, detail), _RESTS_ON.get(event, ())
    if about is None and event not in OF_THE_MEETING:
        rests_on += ("question_reached",)
    number = (about or meeting.question).number
    since = meeting.log.filter(revision__gt=seen, revision__lt=meeting.revision)
    for entry in entries(meeting, since.reverse()):
        other = entry["event"]
        if event not in OF_THE_MEETING and entry.get("question", number) != number:
            continue
        own = (entry["who"], other) == (who.username, event)
        if own and event in _ROW_BY_ROW and entry["detail"] != detail:
            continue
        if (
            subjects & _subjects(other, entry["detail"])
            or _SUBJECT_OF.get(other, other) in rests_on
        ):
            raise Stale(describe(entry, seat_names(meeting.pk).__getitem__))
