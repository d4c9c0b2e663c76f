"""Experts' reasons, from both sides of the disputed pair."""

from functools import cache
from typing import Any

import numpy as np

from decisions import tokens
from decisions.method.result import RoundResult
from decisions.models import Meeting, Reason, Seat
from decisions.models.result import computed

# As many as someone will read on a phone.
SHOWN_PER_SIDE = 6


def disputed_pair(result: RoundResult) -> tuple[str, str] | None:
    outcome = result.outcome
    pair = outcome.focus[0] if outcome.focus else (outcome.leader, outcome.rival)
    if pair[0] is None or pair[1] is None:
        return None
    return result.alternatives[pair[0]], result.alternatives[pair[1]]


def _sides(result: RoundResult, pair: tuple[str, str] | None) -> dict[str, str]:
    """Which of the pair each expert preferred in that round; those in between are left out."""
    if pair is None or not set(pair) <= set(result.alternatives):
        return {}
    i, j = sorted(result.alternatives.index(key) for key in pair)
    rows, columns = np.triu_indices(len(result.alternatives), 1)
    values = result.free[:, np.flatnonzero((rows == i) & (columns == j))[0]]
    return {
        expert: result.alternatives[i if value > 0.5 else j]
        for expert, value in zip(result.experts, values.tolist(), strict=True)
        if abs(value - 0.5) > 1e-9
    }


def all_reasons(meeting: Meeting) -> list[dict[str, Any]]:
    """For moderators. The newest round comes first."""
    result = meeting.latest_result()
    if result is None:
        return []
    pair, names = disputed_pair(result), meeting.options.names

    @cache
    def sides(result_id: int) -> dict[str, str]:
        return _sides(computed(meeting.pk, result_id), pair)

    rows = (
        Reason.objects.filter(
            result__meeting=meeting,
            result__round__voided=None,
            result__round__number__lte=result.number,
        )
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


def both_sides(meeting: Meeting) -> list[dict[str, Any]]:
    """For the room: each seated expert's latest reason, with nothing that says whose it is."""
    result = meeting.latest_result()
    pair = disputed_pair(result) if result else None
    if pair is None:
        return []
    names = meeting.options.names
    texts: dict[str, set[str]] = {names[key]: set() for key in pair}
    heard = set(meeting.seats.filter(status=Seat.Status.REMOVED).values_list("pk", flat=True))
    for reason in all_reasons(meeting):
        if reason["seat"] not in heard and not reason["hidden"]:
            texts.get(reason["side"], set()).add(reason["text"])
        heard.add(reason["seat"])
    return [
        {"option": option, "count": len(given), "texts": _sample(given)}
        for option, given in texts.items()
    ]


def _sample(texts: set[str]) -> list[str]:
    """In an order that says nothing of who wrote them, and that every process agrees on."""
    return sorted(texts, key=tokens.digest)[:SHOWN_PER_SIDE]
