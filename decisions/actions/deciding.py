"""Recording a question's decision, and what is learnt afterwards."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.contrib.auth.models import User
from django.utils import timezone

from decisions.actions import jobs, questions, rounds, typed
from decisions.actions.change import changing
from decisions.actions.options import option_name
from decisions.contracts.question import Action
from decisions.errors import Conflict
from decisions.method.errors import InputError
from decisions.models import Job, Meeting, Question
from decisions.state.namesakes import doubt

ACTIONS, ADDENDA = 30, 50


def _chosen(question: Question, choice: str | Sequence[str]) -> str | list[str]:
    """A text may be a course in the moderator's own words. A list is of options."""
    options = question.options
    if isinstance(choice, str):
        option = options.named(choice) or options.named(choice := typed.DECISION(choice))
        return option.name if option else choice
    if not choice:
        raise InputError("The decision is empty.")
    names = []
    for name in dict.fromkeys(choice):
        names.append(options.on_offer(option_name(question.kind, name)).name)
    return list(dict.fromkeys(names))


def _orders(actions: Sequence[Action], review: str) -> dict[str, Any]:
    if len(actions) > ACTIONS:
        raise InputError("A decision takes at most %(limit)s actions.", limit=ACTIONS)
    checked = [
        Action(
            what=typed.ACTION(action["what"]),
            owner=typed.ACTION_OWNER(action["owner"]),
            time=typed.ACTION_TIME(action["time"]),
        )
        for action in actions
    ]
    orders = {"actions": checked, "review": typed.REVIEW(review)}
    return {name: given for name, given in orders.items() if given}


def _require_no_repeat(meeting: Meeting, choice: str | Sequence[str], reason: str) -> None:
    """A call that is sent twice must not decide the next question, which nobody has been asked."""
    decided = [(each, each.decision) for each in meeting.agenda() if each.decision]
    for last, decision in decided[-1:]:
        with suppress(InputError):
            if (_chosen(last, choice), reason) == (decision["choice"], decision["reason"]):
                raise Conflict(
                    "That is the decision of “%(title)s”. To give it to the next question too, "
                    "name that question.",
                    title=last.title,
                )


def record_decision(
    meeting_id: str,
    who: User,
    choice: str | Sequence[str],
    reason: str,
    actions: Sequence[Action] = (),
    review: str = "",
    number: int | None = None,
) -> None:
    """At any time. With a `number`, only while that question is the current one."""
    reason, orders = typed.WHY_DECIDED(reason), _orders(actions, review)
    with changing(meeting_id, who) as change:
        question = change.meeting.numbered(number)
        if number is None and not question.begun:
            _require_no_repeat(change.meeting, choice, reason)
        if question != change.question:
            raise Conflict("“%(title)s” is not the current question.", title=question.title)
        offered, seen = {o.key: o.name for o in question.options.offered}, question.latest_result()
        recommended = [offered[key] for key in (seen.recommended if seen else ()) if key in offered]
        decision: dict[str, Any] = {
            "choice": _chosen(question, choice),
            "reason": reason,
            "by": who.username,
            "at": timezone.now().isoformat(),
            "round": seen and seen.number,
            "verdict": seen and seen.verdict,
            "recommended": recommended if len(recommended) > 1 else next(iter(recommended), None),
            **orders,
        }
        if doubtful := doubt(change.meeting).seats:
            decision["doubtful_seats"] = doubtful
        rounds.end_open_round(change)
        change.save_question(decision=decision)
        change.log("decision_recorded", choice=decision["choice"], reason=reason, **orders)
        questions.move_on(change)
        if change.meeting.large and change.meeting.decided:
            # The whole room is about to ask for the brief.
            jobs.create_job(change, Job.Kind.RECORD)


def add_addendum(meeting_id: str, who: User, text: str, number: int | None) -> None:
    """Also in the archive, where a meeting is by the time that its outcome is known."""
    text = typed.ADDENDUM(text)
    with changing(meeting_id, who, over=True) as change:
        meeting = change.meeting
        if meeting.imported:
            change.require_writable()
        about = meeting.agenda() if number is None else [meeting.numbered(number)]
        if not any(question.decision for question in about):
            raise Conflict("An addendum follows a decision, and there is none yet.")
        if meeting.addenda.count() >= ADDENDA:
            raise Conflict("A meeting takes at most %(most)s addenda.", most=ADDENDA)
        meeting.addenda.create(question=number, by=who.username, text=text)
        change.log("addendum_added")
        change.tell_room()
