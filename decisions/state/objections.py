"""Safety objections, as moderators see them."""

from django.db.models import BooleanField, ExpressionWrapper, Q

from decisions.contracts.console import RaisedObjection
from decisions.models import Meeting
from decisions.state.authors import author, id_of, time_of
from decisions.state.roster import name_lookup

# The newest are shown; the record has them all.
OBJECTIONS_SHOWN = 200


def objections(meeting: Meeting) -> list[RaisedObjection]:
    answered = ExpressionWrapper(Q(response__isnull=False), BooleanField())
    shown = meeting.objections.order_by("noted", answered, "-pk")[:OBJECTIONS_SHOWN]
    questions = {question.pk: question for question in meeting.questions.all()} if shown else {}
    names = {pk: question.options.names for pk, question in questions.items()}
    people = name_lookup(meeting.pk)
    listed: list[RaisedObjection] = [
        {
            "id": id_of(question, objection.pk),
            **author(question, objection.seat_id, people),
            "question": question.number,
            "round": objection.round,
            "option": names[objection.question_id].get(objection.option or ""),
            "text": objection.text,
            "at": time_of(question, objection),
            "noted": objection.noted,
            "response": objection.response,
        }
        for objection in shown
        for question in [questions[objection.question_id]]
    ]
    return sorted(listed, key=lambda each: (each["noted"], bool(each["response"]), -each["id"]))


def unanswered(meeting: Meeting) -> int:
    return meeting.objections.filter(question=meeting.question, response__isnull=True).count()
