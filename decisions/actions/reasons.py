"""Experts' reasons: keeping them with a result, and hiding their words from the room."""

from collections.abc import Sequence

from django.contrib.auth.models import User

from decisions import texts
from decisions.actions.change import Change, changing
from decisions.errors import Conflict, NotFound
from decisions.models import Meeting, Reason, Result
from decisions.privacy.reader import Said


def keep_reasons(meeting: Meeting, result: Result, given: Sequence[tuple[str, Said]]) -> None:
    """Each after its seat. Words that were hidden stay so when they are said again."""
    hidden = set(meeting.hidden_words if given else ())
    if result.question.anonymous:
        # Their ids would keep each author's together.
        given = sorted(given, key=lambda each: each[1].text)
    Reason.objects.bulk_create(
        Reason(
            result=result,
            seat_id=seat,
            text=texts.printable(text),
            option=option,
            stance=stance,
            hidden=bool(hidden) and texts.gist(text) in hidden,
        )
        for seat, (text, option, stance) in given
    )


def hide_words(change: Change, words: str, *, hidden: bool) -> list[tuple[str, int]]:
    """`words` are a `texts.gist`. Gives the seat and round of each reason that this changes."""
    others = set(change.meeting.hidden_words) - {words}
    change.tell_room(hidden_words=sorted(others | {words} if hidden else others))
    reasons = Reason.objects.filter(result__question__meeting=change.meeting).exclude(hidden=hidden)
    rows = reasons.values_list("pk", "text", "seat", "result__round__number")
    same = {pk: (seat, number) for pk, text, seat, number in rows if texts.gist(text) == words}
    reasons.filter(pk__among=same).update(hidden=hidden)
    return list(same.values())


def log_hiding(change: Change, seat_id: str | None, number: int, *, hidden: bool) -> None:
    """Under the round's own question, which may be anonymous where the current one is not."""
    question = change.meeting.questions.get(rounds__number=number)
    change.log("reason_hidden" if hidden else "reason_shown", question, seat=seat_id, round=number)


def set_reason_hidden(meeting_id: str, who: User, reason_id: int, *, hidden: bool) -> None:
    """It goes for those words, whoever said them and in whichever round."""
    with changing(meeting_id, who, over=True) as change:
        if change.meeting.imported:
            raise Conflict("This meeting was imported from a record, and is read-only.")
        reasons = Reason.objects.filter(result__question__meeting=meeting_id, pk=reason_id)
        found = reasons.values_list("text", "seat", "result__round__number").first()
        if found is None:
            raise NotFound("There is no such reason.")
        text, seat, number = found
        if hide_words(change, texts.gist(text), hidden=hidden):
            log_hiding(change, seat, number, hidden=hidden)
        else:
            change.discard()
