"""A meeting's questions: adding one, changing its rules, and moving on to the next."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.contrib.auth.models import User

from decisions.actions import typed
from decisions.actions.change import Change, changing
from decisions.actions.options import first_options
from decisions.errors import Conflict
from decisions.kinds import KINDS
from decisions.models import Question
from decisions.state import agenda


def draft(
    title: str,
    options: Sequence[tuple[str, str]],
    settings: Mapping[str, Any] | None = None,
    kind: str = "choose",
) -> Question:
    """A checked question, for `add`. `options` are names with descriptions."""
    question = Question(kind_name=kind, title=typed.TITLE(title))
    question.stored_options = first_options(options).as_stored()
    question.first_settings = question.stored_settings = KINDS[kind].rules(None, settings or {})
    return question


def add(change: Change, question: Question) -> None:
    question.meeting, question.number = change.meeting, change.meeting.questions.count() + 1
    question.save()
    move_on(change)


def move_on(change: Change) -> None:
    questions = change.meeting.questions.order_by("number")
    change.tell_room(
        current_question=questions.filter(decision__isnull=True).first() or questions.last()
    )


def change_settings(meeting_id: str, who: User, changes: Mapping[str, Any]) -> None:
    """They hold from the next close. A frozen result is never computed again."""
    with changing(meeting_id, who) as change:
        old = change.question.settings
        new = change.question.kind.rules(old, changes)
        if new["method_version"] != old["method_version"]:
            raise Conflict("A question keeps the version of the method that it began with.")
        if new == old:
            return change.discard()
        change.save_question(stored_settings=new)
        changed = {name: [old[name], new[name]] for name in new if old[name] != new[name]}
        change.log("settings_changed", changes=changed)
    return None


def ask_to_recluster(meeting_id: str, who: User) -> None:
    with changing(meeting_id, who) as change:
        if not agenda.pending(change.question).recluster:
            change.save_question(recluster_revision=change.revision)
            change.log("recluster_asked")
