"""What is said beside the answers: objections, dissent and waivers."""

from django.contrib.auth.models import User
from django.utils import timezone

from decisions.access import access_admitted_seat, access_seat
from decisions.actions import typed
from decisions.actions.change import Change, changing
from decisions.errors import Conflict, NotFound, Throttled
from decisions.kinds.options import Options
from decisions.method.errors import InputError
from decisions.models import Objection
from decisions.state import agenda
from decisions.state.authors import id_of
from decisions.state.conduct import flagged_seat

OBJECTIONS_PER_SEAT = 20


def _option_key(options: Options, name: str) -> str:
    """An objection that waited for signal may name an option as it was, or one that has gone."""
    option = options.named(name) or next((o for o in options.all if name in o.former_names), None)
    if option is None:
        raise InputError("There is no option called “%(name)s”.", name=name[:60])
    return option.key


def raise_objection(
    meeting_id: str,
    seat_id: str,
    text: str,
    option: str | None,
    message: str | None,
    number: int | None = None,
) -> None:
    """Also after the decision, when it may matter most. A retry changes nothing.

    It is known by `message`, the sender's id, or else by saying what an unread objection says.
    """
    text = typed.OBJECTION(text)
    with changing(meeting_id, over=True) as change:
        meeting, seat = change.meeting, access_admitted_seat(meeting_id, seat_id)
        # Before the option is looked at: by the time of a retry, the question may be another.
        if message and seat.objections.filter(message=message).exists():
            change.discard()
            return
        question = meeting.numbered(number)
        key = _option_key(question.options, option) if option else None
        unread = seat.objections.filter(question=question, text=text, option=key, noted=False)
        if not message and unread.exists():
            change.discard()
            return
        if meeting.archived:
            raise Conflict("This meeting is archived, so nobody would read it.")
        if seat.objections.count() >= OBJECTIONS_PER_SEAT:
            raise Throttled(
                "A seat can raise %(limit)s objections. Call the chair.", limit=OBJECTIONS_PER_SEAT
            )
        meeting.objections.create(
            question=question,
            seat=seat,
            message=message,
            round=question.round.number if question.round else None,
            option=key,
            text=text,
        )
        change.log("objection_raised", question, seat=seat_id)
        change.tell_seats([seat_id])


def _objection(change: Change, objection_id: int) -> Objection:
    """By the id that moderators are shown."""
    raised = change.meeting.objections
    questions = change.meeting.questions.in_bulk()
    for pk, question in raised.values_list("pk", "question"):
        if id_of(questions[question], pk) == objection_id:
            return raised.get(pk=pk)
    raise NotFound("There is no such objection.")


def note_objection(meeting_id: str, who: User, objection_id: int) -> None:
    """It has been read. It stays on the console and in the report."""
    with changing(meeting_id, who, over=True) as change:
        objection = _objection(change, objection_id)
        if not objection.noted:
            change.meeting.objections.filter(pk=objection.pk).update(noted=True)
            change.log("objection_noted", objection.question, seat=objection.seat_id)


def respond_to_objection(meeting_id: str, who: User, objection_id: int, text: str) -> None:
    """A second response takes the place of the first, which stays in the log."""
    text = typed.RESPONSE(text)
    with changing(meeting_id, who, over=True) as change:
        change.require_writable()
        objection = _objection(change, objection_id)
        if objection.response and objection.response["text"] == text:
            change.discard()
            return
        response = {"text": text, "by": who.username, "at": timezone.now().isoformat()}
        change.meeting.objections.filter(pk=objection.pk).update(noted=True, response=response)
        change.log("objection_answered", objection.question, seat=objection.seat_id, text=text)
        change.tell_seats([str(objection.seat_id)])


def record_dissent(meeting_id: str, seat_id: str, text: str, number: int | None = None) -> None:
    _set_dissent(meeting_id, seat_id, typed.DISSENT(text), number)


def withdraw_dissent(meeting_id: str, seat_id: str, number: int | None = None) -> None:
    _set_dissent(meeting_id, seat_id, "", number)


def _set_dissent(meeting_id: str, seat_id: str, text: str, number: int | None) -> None:
    with changing(meeting_id, over=True) as change:
        access_admitted_seat(meeting_id, seat_id)
        question = change.meeting.numbered(number)
        if number is None and question.skipped:
            question = change.meeting.questions.exclude(skipped=True).last() or question
        if question.decision is None:
            raise Conflict("There is no decision to dissent from yet.")
        if change.meeting.archived:
            raise Conflict("This meeting is archived, so its record is closed.")
        question.dissent.filter(seat=seat_id).delete()
        if text:
            question.dissent.create(seat_id=seat_id, text=text)
        change.tell_seats([seat_id])


def waive_penalty(meeting_id: str, who: User, seat_id: str, reason: str) -> None:
    """It counts from the next close, since a frozen result is never computed again."""
    reason = typed.WHY_WAIVED(reason)
    with changing(meeting_id, who) as change:
        question, result = change.question, change.question.latest_result()
        if not question.anonymous:
            access_seat(meeting_id, seat_id)
        elif not (seat_id := flagged_seat(question, seat_id) or ""):
            raise NotFound("This question is anonymous, so name the `seat` that its flag gives.")
        if not (result and question.kind.penalised(result, seat_id)):
            raise Conflict("This expert has no penalty to waive.")
        if seat_id in agenda.pending(question).waived:
            change.discard()
            return
        question.waivers.create(seat_id=seat_id, revision=change.revision)
        change.log("penalty_waived", seat=seat_id, reason=reason)
        change.tell_room()
