"""For moderators: each flag with its evidence and the expert's reason."""

from functools import partial
from typing import cast

from decisions import kept
from decisions.contracts import kinds
from decisions.contracts.history import FlagPage
from decisions.contracts.question import AnonymousFlag, Flagged
from decisions.method.lazy import weight
from decisions.models import Question, Reason
from decisions.privacy.anonymous import ANONYMOUS
from decisions.state import agenda
from decisions.state.paging import paged
from decisions.state.roster import name_lookup


def _label(question: Question, number: int, seat_id: str) -> str:
    return question.draw.label(number, seat_id)


def _flagged(question: Question) -> list[tuple[int, int, int, str]]:
    """Each flag's result, by its position, id and round, and its seat. The newest comes first."""
    results, found = question.counted_results(), []

    def seats(at: int) -> list[str]:
        return question.kind.flagged(results[at])

    rounds = enumerate(question.counted().values_list("pk", "round__number"))
    for at, (pk, number) in reversed(list(rounds)):
        flagged = kept.made(question.meeting_id, ("flags", pk), partial(seats, at), weight)
        if question.anonymous:
            flagged = sorted(flagged, key=partial(_label, question, number))
        found += [(at, pk, number, seat) for seat in flagged]
    return found


def flagged_seat(question: Question, label: str) -> str | None:
    """Whose flag has this label, in an anonymous question."""
    flagged = _flagged(question)
    return next((s for _, _, number, s in flagged if _label(question, number, s) == label), None)


def flags(question: Question, page: int = 1) -> FlagPage:
    """Flags of every counted round, the newest first."""
    kind, results, flagged = question.kind, question.counted_results(), _flagged(question)
    shown, position = paged(flagged, page)
    people, names = name_lookup(question.meeting_id), question.options.names
    said = Reason.objects.filter(seat__in={seat for *_, seat in shown})
    reasons = {(pk, seat): text for pk, seat, text in said.values_list("result", "seat", "text")}
    to_waive = agenda.pending(question).waived

    def describe(at: int, result_id: int, number: int, seat: str) -> kinds.Flag:
        flag = kind.flag(results, seat, at, names, people)
        if flag["waivable"] and seat in to_waive:
            flag |= {"waived": True, "waivable": False}
        about = Flagged(
            round=number,
            seat=seat,
            name=people(seat),
            reason=reasons.get((result_id, seat)),
        )
        whole = {**about, **flag}
        if question.anonymous:
            whole |= {"seat": _label(question, number, seat), "name": str(ANONYMOUS)}
            whole = {name: whole[name] for name in AnonymousFlag.__annotations__}
        return cast(kinds.Flag, whole)

    return {**position, "flags": [describe(*flag) for flag in shown]}
