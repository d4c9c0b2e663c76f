"""Safety objections, as moderators see them."""

from decisions.contracts.console import RaisedObjection
from decisions.models import Meeting
from decisions.state.roster import seat_names

# The newest are shown; the record has them all.
OBJECTIONS_SHOWN = 200


def objections(meeting: Meeting) -> list[RaisedObjection]:
    shown = meeting.objections.order_by("noted", "-pk")[:OBJECTIONS_SHOWN]
    names = {q.pk: q.options.names for q in meeting.questions.all()} if shown else {}
    people = seat_names(meeting.pk) if shown else {}
    return [
        {
            "id": objection.pk,
            "seat": objection.seat_id,
            "name": people[objection.seat_id],
            "round": objection.round,
            "option": names[objection.question_id].get(objection.option or ""),
            "text": objection.text,
            "at": objection.at,
            "noted": objection.noted,
        }
        for objection in shown
    ]
