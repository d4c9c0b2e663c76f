"""Opening, closing and voiding rounds."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib.auth.models import User
from django.utils import timezone

from decisions.actions import jobs, namesakes, record_size, typed
from decisions.actions.change import Change, changing
from decisions.errors import Conflict, NotFound
from decisions.kinds.parts import Terms
from decisions.method import limits
from decisions.method.errors import InputError
from decisions.models import Job, Question, Round, Seat
from decisions.state import agenda
from decisions.state.quorum import closable

OPEN, COMPUTING, CLOSED = Round.Status.OPEN, Round.Status.COMPUTING, Round.Status.CLOSED
FURTHEST = timedelta(days=366)


def numbered(change: Change, number: int) -> Round:
    current = change.question.round
    if not 1 <= number <= change.meeting.rounds_made:
        raise NotFound("There is no round %(number)s.", number=number)
    if current and number == current.number:
        return current
    return change.meeting.rounds.get(number=number)


def note_closing(change: Change, number: int, moment: datetime) -> None:
    """Check and log a moment at which a round is to close."""
    if moment <= timezone.now():
        raise InputError("That closing time has passed. Choose a later one.")
    if moment > timezone.now() + FURTHEST:
        raise InputError("A round can close at most a year from now.")
    local = moment.astimezone(ZoneInfo(change.meeting.time_zone))
    change.log("closing_set", round=number, closes_at=local.isoformat())


def _asks(question: Question, items: Sequence[str] | None, *, everything: bool) -> list[str] | None:
    if not question.kind.itemwise:
        if items is not None:
            raise InputError("Only a question that rates each item can ask about some of them.")
        return None
    options = question.options
    if items is not None and everything:
        raise InputError("A fresh look asks about every item, so it takes no list of them.")
    if items is not None:
        return list(dict.fromkeys(options.on_offer(name).key for name in items))
    if everything:
        return [option.key for option in options.offered]
    if not (unsettled := question.kind.to_ask(question.asked())):
        raise Conflict("Every item is settled. Reopen or add one, or record the decision.")
    return unsettled


def begin_round(
    change: Change,
    *,
    seconds: int | None = None,
    closes_at: datetime | None = None,
    items: Sequence[str] | None = None,
    close_when_complete: bool = False,
    fresh_look: bool = False,
) -> int:
    meeting, question, last = change.meeting, change.question, change.question.round
    if last and last.status == OPEN:
        raise Conflict(
            "Round %(number)s is still open. Close it first.", number=agenda.ordinal(last)
        )
    if last and last.status == COMPUTING:
        raise Conflict("Round %(number)s is still being computed.", number=agenda.ordinal(last))
    if question.kind.itemwise and not question.options.offered:
        raise Conflict("A round needs an item to rate. Add one, or accept a suggestion.")
    if question.spare_options < 0:
        raise Conflict(
            "A round needs at least %(count)s options. Add some, or accept suggestions.",
            count=question.kind.options_needed(question.settings),
        )
    number = meeting.rounds_made + 1
    if number > limits.ROUNDS:
        raise Conflict("A meeting takes at most %(most)s rounds.", most=limits.ROUNDS)
    result = question.latest_result()
    if fresh_look and result:
        change.save_question(fresh_look_revision=change.revision)
        change.log("fresh_look_asked")
    asks, kind = _asks(question, items, everything=fresh_look), agenda.next_kind(question)
    record_size.require_room(meeting, asks)
    if items is not None:
        kind = "chosen"
    elif fresh_look and result:
        kind = "fresh"
    opened = meeting.rounds.create(
        question=question,
        number=number,
        kind=kind,
        asks=asks,
        deadline=timezone.now() + timedelta(seconds=seconds) if seconds else closes_at,
        dated=closes_at is not None,
        close_when_complete=close_when_complete,
        opened_revision=change.revision,
    )
    change.save(rounds_made=number)
    change.save_question(round=opened)
    change.log(
        "round_opened",
        round=number,
        kind=opened.kind,
        seconds=seconds,
        past_max_rounds=bool(result and result.count >= question.settings["max_rounds"]),
    )
    if asks and items is not None:
        change.log("items_chosen", round=number, options=[question.options.names[k] for k in asks])
    if closes_at:
        note_closing(change, number, closes_at)
    return number


def open_round(meeting_id: str, who: User, **how: Any) -> int:
    with changing(meeting_id, who) as change:
        return begin_round(change, **how)


def close(change: Change, current: Round, cause: str) -> None:
    """Fix the round's terms. Whatever changes from here on belongs to the next round."""
    meeting, question = change.meeting, change.question
    seats = list(meeting.seats.values_list("id", "status", "answered_round"))
    entitled = [(seat, last) for seat, status, last in seats if status in Seat.ENTITLED]
    absent = [seat for seat, last in entitled if last != current.number]
    if absent and question.kind.itemwise:
        begun = set(current.standing_answers.filter(seat__among=absent).values_list("seat"))
        absent = [seat for seat in absent if (seat,) not in begun]
    pending = agenda.pending(question)
    terms: Terms = {
        "number": current.number,
        "alternatives": [option.key for option in question.options.offered],
        "added": {option.key: option.added for option in question.options.offered},
        "settings": question.settings,
        "seats": len(entitled),
        "absent": absent,
        "removed": [seat for seat, status, _ in seats if status == Seat.Status.REMOVED],
        "fresh_look": current.kind == "fresh",
        "excused": agenda.excused(question, current),
        "recluster": pending.recluster,
        "waived": pending.waived,
    }
    if current.asks is not None:
        terms["asked"] = [at for at, key in enumerate(terms["alternatives"]) if key in current.asks]
    meeting.rounds.filter(pk=current.pk, status=OPEN).update(
        status=COMPUTING, terms=terms, closed_at=timezone.now(), closed_revision=change.revision
    )
    change.tell_room()
    change.log(
        "round_closed",
        round=current.number,
        cause=cause,
        answered=len(entitled) - len(absent),
        seats=len(entitled),
    )
    jobs.create_job(change, Job.Kind.ROUND, round=current.pk)


def _answered(current: Round) -> bool:
    return current.standing_answers.filter(seat__status__in=Seat.ENTITLED).exists()


def close_round(meeting_id: str, who: User, number: int) -> None:
    """Safe to repeat."""
    with changing(meeting_id, who, over=True) as change:
        current = numbered(change, number)
        if current.status != OPEN:
            change.discard()
        elif closable(change.question, current):
            close(change, current, "moderator")
        elif change.question.anonymous:
            raise Conflict(
                "An anonymous round closes only once three experts have given an opinion. With "
                "fewer, the result would give their answers away."
            )
        elif _answered(current):
            raise Conflict(
                "No answer so far gives an opinion of the options, so there is nothing to compute."
            )
        else:
            raise Conflict("Nobody has answered yet, so there is nothing to compute.")


def _void(change: Change, voided: Round, reason: str) -> None:
    """With no `reason`, it is the decision that overtook the round."""
    question = change.question
    question.rounds.filter(pk=voided.pk).update(
        voided=reason, status=CLOSED, closed_at=voided.closed_at or timezone.now()
    )
    change.meeting.jobs.filter(kind=Job.Kind.ROUND, arguments__round=voided.pk).delete()
    counted = question.results.filter(round__voided=None).order_by("round__number")
    change.save_question(result_id=counted.values_list("pk", flat=True).last())
    change.log("round_voided", round=voided.number, reason=reason)
    namesakes.follow_opinions(change)
    if question.result_id:
        jobs.create_job(change, Job.Kind.INSIGHT, question=question.pk)


def void_round(meeting_id: str, who: User, number: int, reason: str) -> None:
    """The question goes back to where it stood before that round. The record keeps both."""
    reason = typed.WHY_VOIDED(reason)
    with changing(meeting_id, who) as change:
        voided = numbered(change, number)
        if voided.voided is not None:
            change.discard()
        elif voided.question_id != change.question.pk:
            raise Conflict("The question of round %(number)s has been decided.", number=number)
        elif change.question.rounds.filter(number__gt=number, voided=None).exists():
            raise Conflict(
                "Later rounds build on round %(number)s. Void those first.",
                number=agenda.ordinal(voided),
            )
        else:
            _void(change, voided, reason)


def end_open_round(change: Change) -> None:
    """For a decision. The round is closed, so that no saved answer goes uncounted."""
    current = change.question.round
    if current and current.status == OPEN:
        if _answered(current) and closable(change.question, current):
            close(change, current, "decision")
        else:
            _void(change, current, "")
