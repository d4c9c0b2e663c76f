"""Safety objections, as moderators see them."""

from django.db.models import BooleanField, ExpressionWrapper, Q

from decisions.contracts.console import RaisedObjection
from decisions.models import Meeting
from decisions.state.roster import seat_names

# The newest are shown; the record has them all.
OBJECTIONS_SHOWN = 200


def objections(meeting: Meeting) -> list[RaisedObjection]:
    answered = ExpressionWrapper(Q(response__isnull=False), BooleanField())
    shown = meeting.objections.order_by("noted", answered, "-pk")[:OBJECTIONS_SHOWN]
    questions = {question.pk: question for question in meeting.questions.all()} if shown else {}
    names = {pk: question.options.names for pk, question in questions.items()}
    people = seat_names(meeting.pk) if shown else {}
    return [
        {
            "id": objection.pk,
            "seat": objection.seat_id,
            "name": people[objection.seat_id],
            "question": questions[objection.question_id].number,
            "round": objection.round,
            "option": names[objection.question_id].get(objection.option or ""),
            "text": objection.text,
            "at": objection.at,
            "noted": objection.noted,
            "response": objection.response,
        }
        for objection in shown
    ]


def unanswered(meeting: Meeting) -> int:
    return meeting.objections.filter(question=meeting.question, response__isnull=True).count()
