"""Experts' reasons: keeping them with a result, and hiding their words from the room."""

from collections.abc import Mapping

from django.contrib.auth.models import User

from decisions import texts
from decisions.actions.change import changing
from decisions.errors import NotFound
from decisions.models import Reason, Result


def keep_reasons(result: Result, given: Mapping[str, str]) -> None:
    """By seat. Words that were hidden stay so when they are said again."""
    earlier = Reason.objects.filter(result__meeting=result.meeting_id, hidden=True)
    hidden = set(map(texts.gist, earlier.values_list("text", flat=True)))
    # Only after a restore can a round's reason have been hidden before the round closes.
    logged = result.meeting.log.filter(event="reason_hidden", detail__round=result.round.number)
    silenced = {detail["seat"] for detail in logged.values_list("detail", flat=True)}
    hidden |= {texts.gist(given[seat]) for seat in silenced & given.keys()}
    Reason.objects.bulk_create(
        Reason(
            result=result,
            seat_id=seat,
            text=texts.printable(text),
            hidden=bool(hidden) and texts.gist(text) in hidden,
        )
        for seat, text in given.items()
    )


def set_reason_hidden(meeting_id: str, who: User, reason_id: int, *, hidden: bool) -> None:
    """It goes for those words, whoever said them and in whichever round."""
    with changing(meeting_id, who, over=True) as change:
        reasons = Reason.objects.filter(result__meeting=meeting_id)
        found = reasons.filter(pk=reason_id).values_list("text", "seat", "result__round__number")
        if not found:
            raise NotFound("There is no such reason.")
        text, seat, number = found[0]
        words, others = texts.gist(text), reasons.exclude(hidden=hidden).values_list("pk", "text")
        same = [pk for pk, other in others if texts.gist(other) == words]
        if not same:
            return change.discard()
        reasons.filter(pk__among=same).update(hidden=hidden)
        change.tell_room()
        change.log("reason_hidden" if hidden else "reason_shown", seat=seat, round=number)
    return None
