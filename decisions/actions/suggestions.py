"""Options from the room: a seat suggests one, and a moderator settles what becomes of it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from django.contrib.auth.models import User

from decisions import texts
from decisions.access import access_admitted_seat
from decisions.actions import typed
from decisions.actions.change import Change, changing
from decisions.actions.options import offer_option, option_name
from decisions.actions.questions import MovedOn
from decisions.errors import Conflict, NotFound
from decisions.method.errors import InputError
from decisions.models import Suggestion
from decisions.state.authors import id_of, in_order
from decisions.state.suggestions import of_those_present

PER_SEAT, PER_QUESTION = 20, 2000

Status = Suggestion.Status


def set_suggesting(meeting_id: str, who: User, number: int, *, on: bool) -> None:
    with changing(meeting_id, who) as change:
        question = change.meeting.numbered(number)
        if question.decision:
            raise Conflict("“%(title)s” has been decided.", title=question.title)
        if question.suggesting == on:
            return change.discard()
        change.save_question(question, suggesting=on)
        change.log("suggesting_started" if on else "suggesting_stopped", question)
    return None


def suggest(
    meeting_id: str, seat_id: str, text: str, message: str | None, number: int | None
) -> None:
    """A retry changes nothing. It is known by `message`, or else by saying the same."""
    with changing(meeting_id, over=True) as change:
        seat, question = access_admitted_seat(meeting_id, seat_id), change.meeting.numbered(number)
        text = replace(typed.SUGGESTION, limit=question.kind.longest_name)(text)
        own = seat.suggestions.filter(question=question)
        if (
            seat.suggestions.filter(message=message) if message else own.filter(text=text)
        ).exists():
            return change.discard()
        if question != change.question:
            raise MovedOn(
                "The meeting is not on “%(title)s” now, so this suggestion was not taken.", question
            )
        change.require_undecided()
        if not question.suggesting:
            raise Conflict("The moderator is not taking suggestions for this question.")
        if own.count() >= PER_SEAT:
            raise Conflict("A seat can make %(most)s suggestions for a question.", most=PER_SEAT)
        if of_those_present(question).count() >= PER_QUESTION:
            raise Conflict("A question takes at most %(most)s suggestions.", most=PER_QUESTION)
        question.suggestions.create(seat=seat, message=message, text=text)
        change.log("suggestion_made", seat=seat_id)
        change.tell_seats([seat_id])
    return None


def _open(change: Change, ids: Collection[int]) -> list[Suggestion]:
    """One that was declined may still be taken up."""
    question, wanted = change.question, set(ids)
    made = in_order(question, question.suggestions.all())
    found = [each for each in made if id_of(question, each.pk) in wanted]
    if len(found) < len(wanted):
        raise NotFound("There is no such suggestion for the current question.")
    for each in found:
        if each.option:
            raise Conflict(
                "“%(text)s” is already among the options, as “%(name)s”.",
                text=each.text,
                name=change.question.options.names[each.option],
            )
    return found


def _settle(change: Change, settled: Sequence[Suggestion], status: str, name: str = "") -> None:
    option = change.question.options.named(name)
    rows = change.question.suggestions.filter(pk__in=[each.pk for each in settled])
    rows.update(status=status, option=option and option.key)
    into = {"option": option.name} if option else {}
    change.log(f"suggestions_{status}", count=len(settled), **into)
    change.tell_seats({str(each.seat_id) for each in settled})


def accept(
    meeting_id: str, who: User, ids: Collection[int], name: str | None, description: str
) -> None:
    """With a `name` they become that one option. Otherwise each wording becomes one."""
    with changing(meeting_id, who) as change:
        same: defaultdict[str, list[Suggestion]] = defaultdict(list)
        for each in _open(change, ids):
            same[texts.folded(each.text) if name is None else ""].append(each)
        for settled in same.values():
            wording = settled[0].text if name is None else option_name(change.question.kind, name)
            known = change.question.options.named(wording)
            if new := known is None or known.withdrawn:
                offer_option(change, wording, description)
            alone = new and len(settled) == 1
            _settle(change, settled, Status.ACCEPTED if alone else Status.MERGED, wording)


def merge(meeting_id: str, who: User, ids: Collection[int], into: str) -> None:
    with changing(meeting_id, who) as change:
        option = change.question.options.named(option_name(change.question.kind, into))
        if option is None or option.withdrawn:
            raise InputError("There is no option called “%(name)s”.", name=into[:60])
        _settle(change, _open(change, ids), Status.MERGED, option.name)


def decline(meeting_id: str, who: User, ids: Collection[int]) -> None:
    with changing(meeting_id, who) as change:
        if waiting := [each for each in _open(change, ids) if each.status == Status.WAITING]:
            _settle(change, waiting, Status.DECLINED)
        else:
            change.discard()
