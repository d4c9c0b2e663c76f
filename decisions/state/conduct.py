"""For moderators: each flag with its evidence and the expert's reason."""

from typing import cast

from decisions.contracts import kinds
from decisions.contracts.history import FlagPage
from decisions.contracts.question import Flagged
from decisions.models import Question, Reason
from decisions.state import agenda
from decisions.state.paging import paged
from decisions.state.roster import seat_names


def flags(question: Question, page: int = 1) -> FlagPage:
    """Flags of every counted round, the newest first."""
    kind, counted = question.kind, question.counted_results()
    ids, results = list(counted), list(counted.values())
    shown, position = paged(kind.flags(results), page)
    people, names = seat_names(question.meeting_id), question.options.names
    said = Reason.objects.filter(seat__in={seat for _, seat in shown})
    reasons = {(pk, seat): text for pk, seat, text in said.values_list("result", "seat", "text")}
    to_waive = agenda.pending(question).waived

    def describe(at: int, seat: str) -> kinds.Flag:
        flag = kind.flag(results, seat, at, names, people.__getitem__)
        if flag["waivable"] and seat in to_waive:
            flag |= {"waived": True, "waivable": False}
        about = Flagged(
            round=results[at].number,
            seat=seat,
            name=people[seat],
            reason=reasons.get((ids[at], seat)),
        )
        return cast(kinds.Flag, {**about, **flag})

    return {**position, "flags": [describe(at, seat) for at, seat in shown]}
