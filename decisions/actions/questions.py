"""A meeting's agenda: adding, editing, ordering and skipping questions, and their rules."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.contrib.auth.models import User

from decisions import tokens
from decisions.actions import typed
from decisions.actions.change import Change, changing
from decisions.actions.distinct import require_distinct_in
from decisions.actions.options import first_options
from decisions.errors import Conflict
from decisions.formats.record_schema import QUESTIONS
from decisions.kinds import KINDS
from decisions.kinds.options import Options
from decisions.method.errors import InputError
from decisions.models import Objection, Question
from decisions.state import agenda
from decisions.state.wording import by_language
from decisions.words import shown


class MovedOn(Conflict):
    """What a seat sent was for a question that is no longer the current one."""

    def __init__(self, message: str, /, question: Question):
        super().__init__(message, title=question.title)
        self.number = question.number

    def extra(self) -> dict[str, int]:
        return {"moved_on_from": self.number}


def draft(
    title: str,
    options: Sequence[tuple[str, ...]],
    settings: Mapping[str, Any] | None = None,
    kind: str = "choose",
    suggesting: bool | None = None,
    anonymous: bool = False,
) -> Question:
    """A checked question, for `add`. `options` are as `first_options` takes them."""
    if kind not in KINDS:
        raise InputError(
            "kind must be one of %(kinds)s, not %(kind)s.", kinds=", ".join(KINDS), kind=shown(kind)
        )
    question = Question(kind_name=kind, title=typed.TITLE(title))
    question.lot = tokens.new_token() if anonymous else ""
    question.stored_options = first_options(options, KINDS[kind]).as_stored()
    question.first_settings = question.stored_settings = KINDS[kind].rules(None, settings or {})
    question.suggesting = (kind == "rate" or not options) if suggesting is None else suggesting
    _require_a_choice(question, question.stored_settings)
    return question


def _require_a_choice(question: Question, settings: dict[str, Any]) -> None:
    """Until its first round, a question may be short of options if more are to come."""
    offered, needed = len(question.options.offered), question.kind.options_needed(settings)
    if offered < needed and (question.round_id or (offered and not question.suggesting)):
        raise InputError(
            "Choosing %(winners)s needs at least %(needed)s options, and there are %(offered)s.",
            winners=needed - 1,
            needed=needed,
            offered=offered,
        )


def add(change: Change, question: Question) -> None:
    """At the end of the agenda. The first is logged as the making of the meeting."""
    number = change.meeting.questions.count() + 1
    if number > QUESTIONS:
        raise Conflict("A meeting takes at most %(most)s questions.", most=QUESTIONS)
    question.meeting, question.number, question.position = change.meeting, number, number
    require_distinct_in(by_language(change.meeting), question)
    question.save()
    _log_whole(change, "question_added" if number > 1 else "meeting_created", question)
    move_on(change)


def _log_whole(change: Change, event: str, question: Question) -> None:
    offered = [option.name for option in question.options.offered]
    change.log(
        event, question, title=question.title, options=offered, settings=question.stored_settings
    )


def add_question(meeting_id: str, who: User, question: Question) -> int:
    """Also after the last decision, which sets the meeting going again."""
    with changing(meeting_id, who, over=True) as change:
        change.require_writable()
        add(change, question)
        return question.number


def move_on(change: Change) -> None:
    before, current = change.meeting.current_question_id, agenda.current_of(change.meeting.agenda())
    change.tell_room(current_question=current)
    if before not in (None, current.pk) and not current.settled:
        change.log("question_reached", current, title=current.title)


def _require_not_begun(question: Question) -> None:
    if question.begun:
        raise Conflict(
            "“%(title)s” has begun, so it can no longer be rewritten, moved or skipped.",
            title=question.title,
        )


def rewrite_question(meeting_id: str, who: User, number: int, new: Question) -> None:
    """`new` is from `draft`."""
    with changing(meeting_id, who, over=True) as change:
        change.require_writable()
        question = change.meeting.numbered(number)
        _require_not_begun(question)
        if question.round_id and new.kind_name != question.kind_name:
            raise Conflict("A question that has had a round keeps its kind. Add another.")
        if question.round_id and new.anonymous != question.anonymous:
            raise Conflict("Whether a question is anonymous is fixed once a round has opened.")
        if question.anonymous and not new.anonymous and _spoken_of(question):
            raise Conflict("Experts have already spoken anonymously, so it stays anonymous.")
        change.save_question(
            question,
            lot=new.lot and (question.lot or new.lot),
            title=new.title,
            kind_name=new.kind_name,
            stored_options=_under_known_keys(question, new.options).as_stored(),
            first_settings=new.first_settings,
            stored_settings=new.stored_settings,
            suggesting=new.suggesting,
        )
        _log_whole(change, "question_edited", question)


def _spoken_of(question: Question) -> bool:
    return question.suggestions.exists() or Objection.objects.filter(question=question).exists()


def _under_known_keys(question: Question, new: Options) -> Options:
    """Once anything holds an option's key, an option that is left out is only withdrawn."""
    if not (question.round_id or _spoken_of(question)):
        return new
    old, made = question.options, len(question.options.all)
    for option in new.all:
        if known := old.named(option.name):
            option.key = known.key
        else:
            option.key, made = f"o{made}", made + 1
    left_out = [option for option in old.all if not new.named(option.name)]
    new.all += [replace(option, withdrawn=True, former_names=[]) for option in left_out]
    return new


def _arrange(change: Change, listed: Sequence[Question]) -> None:
    for position, question in enumerate(listed, 1):
        question.position = position
    Question.objects.bulk_update(listed, ["position"])


def _fixed(listed: Sequence[Question]) -> int:
    """How many, from the first, have their places for good: up to the last that has begun."""
    return max((at for at, question in enumerate(listed, 1) if question.begun), default=0)


def reorder(meeting_id: str, who: User, numbers: Sequence[int]) -> None:
    """These questions share out the places that they have now, in this order."""
    if len(set(numbers)) < len(numbers):
        raise InputError("The order names a question twice.")
    with changing(meeting_id, who) as change:
        listed, wanted = change.meeting.agenda(), iter(list(map(change.meeting.numbered, numbers)))
        ordered = [next(wanted) if each.number in numbers else each for each in listed]
        if ordered == listed:
            return change.discard()
        if ordered[: (fixed := _fixed(listed))] != listed[:fixed]:
            raise Conflict(
                "“%(title)s” has begun, so only the questions after it can be moved.",
                title=listed[fixed - 1].title,
            )
        _arrange(change, ordered)
        change.log("agenda_reordered", titles=[question.title for question in ordered])
        move_on(change)
    return None


def set_skipped(meeting_id: str, who: User, number: int, *, skipped: bool) -> None:
    """One that comes back after its turn has passed goes to the end."""
    with changing(meeting_id, who, over=True) as change:
        change.require_writable()
        question, listed = change.meeting.numbered(number), change.meeting.agenda()
        if question.skipped == skipped:
            return change.discard()
        _require_not_begun(question)
        others = [each for each in listed if each != question]
        if skipped and all(each.skipped for each in others):
            raise Conflict("A meeting needs a question. Add another before you skip this one.")
        if not skipped and question.position <= _fixed(listed):
            _arrange(change, [*others, question])
        change.save_question(question, skipped=skipped)
        event = "question_skipped" if skipped else "question_restored"
        change.log(event, question, title=question.title)
        move_on(change)
    return None


def change_settings(meeting_id: str, who: User, changes: Mapping[str, Any]) -> None:
    """They hold from the next close. A frozen result is never computed again."""
    with changing(meeting_id, who) as change:
        old = change.question.settings
        new = change.question.kind.rules(old, changes)
        if new["method_version"] != old["method_version"]:
            raise Conflict("A question keeps the version of the method that it began with.")
        changed = {n: [old.get(n), new.get(n)] for n in old | new if old.get(n) != new.get(n)}
        if not changed:
            return change.discard()
        if change.question.round and changed.keys() & change.question.kind.fixed_settings:
            raise Conflict("The scale and any criteria are fixed once a round has opened.")
        _require_a_choice(change.question, new)
        change.save_question(stored_settings=new)
        change.log("settings_changed", changes=changed)
    return None


def ask_to_recluster(meeting_id: str, who: User) -> None:
    with changing(meeting_id, who) as change:
        if not agenda.pending(change.question).recluster:
            change.save_question(recluster_revision=change.revision)
            change.log("recluster_asked")
