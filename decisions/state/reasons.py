"""Experts' reasons, from both sides of the disputed pair."""

from functools import cache

from decisions import tokens
from decisions.contracts.history import GivenReason
from decisions.contracts.room import Side
from decisions.models import Question, Reason, Seat

# As many as someone will read on a phone.
SHOWN_PER_SIDE = 6


def all_reasons(question: Question) -> list[GivenReason]:
    """For moderators. The newest round comes first."""
    result = question.latest_result()
    if result is None:
        return []
    dispute, names = question.kind.dispute(result), question.options.names

    @cache
    def sides(result_id: int) -> dict[str, str]:
        return question.kind.sides(question.played(result_id), dispute)

    rows = (
        Reason.objects.filter(result__in=question.counted().values("pk"))
        .order_by("-result__round__number", "seat_id")
        .values_list("pk", "result", "result__round__number", "seat", "text", "hidden")
    )
    return [
        {
            "id": pk,
            "round": number,
            "seat": seat,
            "text": text,
            "hidden": hidden,
            "side": names.get(sides(result_id).get(seat, "")),
        }
        for pk, result_id, number, seat, text, hidden in rows
    ]


def both_sides(question: Question) -> list[Side]:
    """For the room: each seated expert's latest reason, with nothing that says whose it is."""
    result = question.latest_result()
    dispute = question.kind.dispute(result) if result else ()
    if not dispute:
        return []
    names = question.options.names
    texts: dict[str, set[str]] = {names[key]: set() for key in dispute}
    removed = Seat.objects.filter(meeting=question.meeting_id, status=Seat.Status.REMOVED)
    heard = set(removed.values_list("pk", flat=True))
    for reason in all_reasons(question):
        if reason["seat"] not in heard and not reason["hidden"]:
            texts.get(reason["side"] or "", set()).add(reason["text"])
        heard.add(reason["seat"])
    return [
        {"option": option, "count": len(given), "texts": _sample(given)}
        for option, given in texts.items()
    ]


def _sample(texts: set[str]) -> list[str]:
    """In an order that says nothing of who wrote them, and that every process agrees on."""
    return sorted(texts, key=tokens.digest)[:SHOWN_PER_SIDE]
