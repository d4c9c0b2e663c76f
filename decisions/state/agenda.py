"""What comes next, in the meeting and in a question.

What a moderator has asked for is kept with its revision, and is pending while that is later than
the last counted close. So voiding a round brings it back by itself.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from decisions.contracts.console import NextStep
from decisions.contracts.question import Orders
from decisions.contracts.room import OnAgenda
from decisions.models import Meeting, Question, Round, Update
from decisions.state.namesakes import doubt
from decisions.state.quorum import more_may_come


@dataclass(frozen=True)
class Pending:
    recluster: bool
    waived: list[str]


def current_of(questions: list[Question]) -> Question:
    return next((question for question in questions if not question.settled), questions[-1])


def rounds_by_question(meeting: Meeting) -> dict[int, list[int]]:
    """Numbers, by number."""
    found = defaultdict(list)
    for question, held in meeting.rounds.order_by("number").values_list(
        "question__number", "number"
    ):
        found[question].append(held)
    return found


def ordinal(held: Round) -> int:
    """People count rounds from 1 in each question."""
    return Round.objects.filter(question=held.question_id, number__lte=held.number).count()


def outline(meeting: Meeting, questions: list[Question]) -> list[OnAgenda]:
    """For everyone, so with nothing of any result."""
    rounds = rounds_by_question(meeting)

    def line(question: Question) -> OnAgenda:
        decision: Any = question.decision and {
            name: value
            for name, value in question.decision.items()
            if name in Orders.__annotations__
        }
        unsettled: Any = "current" if question == meeting.question else "waiting"
        return {
            "number": question.number,
            "title": question.title,
            "kind": question.kind_name,
            "position": question.position,
            "status": "decided" if decision else "skipped" if question.skipped else unsettled,
            "anonymous": question.anonymous,
            "begun": question.begun,
            "rounds": rounds[question.number],
            "decision": decision,
        }

    return list(map(line, questions))


def last_counted(question: Question) -> tuple[int, int]:
    """The revisions at which the latest counted round opened and closed."""
    if question.result_id is None:
        return 0, 0
    rounds = Round.objects.filter(result=question.result_id)
    opened, closed = rounds.values_list("opened_revision", "closed_revision").get()
    return opened, closed or 0


def pending(question: Question) -> Pending:
    _, closed = last_counted(question)
    waivers = question.waivers.filter(revision__gt=closed).order_by("pk")
    waived = list(waivers.values_list("seat", flat=True)) if question.result_id else []
    return Pending(question.recluster_revision > closed, waived)


def _changed(question: Question, *, itself_since: int, facts_since: int) -> bool:
    updates = Update.objects.filter(meeting=question.meeting_id, revision__gt=facts_since)
    latest = max(question.options_revision, question.fresh_look_revision)
    return latest > itself_since or updates.exists()


def excused(question: Question, during: Round) -> bool:
    """Whether things changed while advice was being answered, so that nobody is judged."""
    opened = during.opened_revision
    return during.kind == "revision" and _changed(question, itself_since=opened, facts_since=opened)


def next_round(question: Question) -> tuple[str, str | None]:
    """Its kind, and why the decision should be asked for instead."""
    if question.result_id is None:
        return "first", None
    opened, closed = last_counted(question)
    # Some will have answered before an update that came while their round was open.
    fresh = _changed(question, itself_since=closed, facts_since=opened)
    return question.kind.next_round(question.asked(), changed=fresh)


def next_kind(question: Question) -> str:
    return next_round(question)[0]


def next_step(meeting: Meeting, seats: int, failed_job: str | None) -> NextStep:
    """The one thing that the console should offer now."""
    current = meeting.question.round
    if failed_job:
        return {"action": "retry", "job": failed_job}
    if current and current.status == Round.Status.COMPUTING:
        return {"action": "wait"}
    if meeting.decided or meeting.imported or meeting.archived:
        return {"action": "report"}
    if current and current.status == Round.Status.OPEN:
        held = current.close_when_complete and more_may_come(meeting, current)
        return {"action": "close", "round": current.number, "more_may_come": held}
    if not seats:
        return {"action": "invite"}
    if meeting.question.spare_options < 0:
        return {"action": "gather"}
    kind, why = next_round(meeting.question)
    step: NextStep = {"action": "open", "round": meeting.rounds_made + 1, "kind": kind}
    if (doubted := doubt(meeting)).seats:
        return {**step, "doubt": "unsettled" if doubted.unsettled else "gone"}
    if why:
        return {**step, "action": "decide", "why": why}
    return step
