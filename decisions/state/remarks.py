"""What a seat has said beside its answers, and what became of it. Only that seat is shown this."""

from collections import defaultdict
from collections.abc import Collection

from decisions.contracts.room import OwnRemarks, Sent
from decisions.models import Dissent, Objection, Suggestion
from decisions.state.room import Room


def _nothing() -> OwnRemarks:
    return {"dissents": [], "objections": [], "suggestions": []}


NOTHING_SAID = _nothing()


def own_remarks(room: Room, seat_ids: Collection[str]) -> dict[str | None, OwnRemarks]:
    """By seat, for those that have any."""
    found: defaultdict[str | None, OwnRemarks] = defaultdict(_nothing)
    theirs = {"question__in": list(room.questions), "seat__among": seat_ids}

    def sent(said: Objection | Suggestion) -> Sent:
        return {
            "id": said.message,
            "question": room.questions[said.question_id].number,
            "text": said.text,
            "option": room.option_names(said.question_id).get(said.option or ""),
        }

    if any(question.decision for question in room.questions.values()):
        for dissent in Dissent.objects.filter(**theirs).order_by("pk"):
            number = room.questions[dissent.question_id].number
            found[dissent.seat_id]["dissents"].append({"question": number, "text": dissent.text})
    for raised in Objection.objects.filter(**theirs).order_by("pk"):
        found[raised.seat_id]["objections"].append({**sent(raised), "response": raised.response})
    for made in Suggestion.objects.filter(**theirs):
        status = room.questions[made.question_id].outcome_of(made)
        found[made.seat_id]["suggestions"].append({**sent(made), "status": status})
    return found
