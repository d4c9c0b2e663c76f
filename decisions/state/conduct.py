"""For moderators: each flag with its evidence and the expert's reason."""

from typing import cast

from decisions.contracts import kinds
from decisions.contracts.history import FlagPage
from decisions.contracts.question import AnonymousFlag, Flagged
from decisions.kinds.parts import Played
from decisions.models import Question, Reason
from decisions.privacy.anonymous import ANONYMOUS
from decisions.state import agenda
from decisions.state.paging import paged
from decisions.state.roster import name_lookup


def _label(question: Question, result: Played, seat_id: str) -> str:
    return question.draw.label(result.number, seat_id)


def flagged_seat(question: Question, label: str) -> str | None:
    """Whose flag has this label, in an anonymous question."""
    results = list(question.counted_results().values())
    flagged = question.kind.flags(results)
    return next((s for at, s in flagged if _label(question, results[at], s) == label), None)


def flags(question: Question, page: int = 1) -> FlagPage:
    """Flags of every counted round, the newest first."""
    kind, counted = question.kind, question.counted_results()
    ids, results = list(counted), list(counted.values())
    flagged = kind.flags(results)
    if question.anonymous:
        flagged.sort(key=lambda flag: (-flag[0], _label(question, results[flag[0]], flag[1])))
    shown, position = paged(flagged, page)
    people, names = name_lookup(question.meeting_id), question.options.names
    said = Reason.objects.filter(seat__in={seat for _, seat in shown})
    reasons = {(pk, seat): text for pk, seat, text in said.values_list("result", "seat", "text")}
    to_waive = agenda.pending(question).waived

    def describe(at: int, seat: str) -> kinds.Flag:
        flag = kind.flag(results, seat, at, names, people)
        if flag["waivable"] and seat in to_waive:
            flag |= {"waived": True, "waivable": False}
        about = Flagged(
            round=results[at].number,
            seat=seat,
            name=people(seat),
            reason=reasons.get((ids[at], seat)),
        )
        whole = {**about, **flag}
        if question.anonymous:
            whole |= {"seat": _label(question, results[at], seat), "name": str(ANONYMOUS)}
            whole = {name: whole[name] for name in AnonymousFlag.__annotations__}
        return cast(kinds.Flag, whole)

    return {**position, "flags": [describe(at, seat) for at, seat in shown]}
