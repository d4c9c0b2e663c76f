"""Recording a question's decision."""

from typing import Any

from django.contrib.auth.models import User
from django.utils import timezone

from decisions.actions import questions, rounds, typed
from decisions.actions.change import changing
from decisions.state.namesakes import doubt


def record_decision(meeting_id: str, who: User, choice: str, reason: str) -> None:
    """At any time."""
    choice = typed.DECISION(choice)
    reason = typed.WHY_DECIDED(reason)
    with changing(meeting_id, who) as change:
        question = change.question
        options, seen = question.options, question.latest_result()
        option = options.named(choice)
        decision: dict[str, Any] = {
            "choice": option.name if option else choice,
            "reason": reason,
            "by": who.username,
            "at": timezone.now().isoformat(),
            "round": seen and seen.number,
            "verdict": seen and seen.verdict,
            "recommended": options.names[seen.recommended[0]]
            if seen and seen.recommended
            else None,
        }
        if doubtful := doubt(change.meeting).seats:
            decision["doubtful_seats"] = doubtful
        rounds.end_open_round(change)
        change.save_question(decision=decision)
        change.log("decision_recorded", choice=decision["choice"], reason=reason)
        questions.move_on(change)
