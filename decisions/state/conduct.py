"""For moderators: each flag with its evidence, the expert's reason and who covered for them."""

from typing import Any

import numpy as np

from decisions.method.analysis import BEHAVIOURS
from decisions.method.result import Floats, RoundResult
from decisions.models import Meeting, Reason, Result
from decisions.models.result import computed
from decisions.state import agenda
from decisions.state.paging import paged
from decisions.state.roster import seat_names

# The pairs on which most was asked, and the colleagues who gave most.
EVIDENCE = 5


def _pairs(result: RoundResult, values: Floats) -> dict[tuple[str, str], float]:
    keys = result.alternatives
    first, second = np.triu_indices(len(keys), 1)
    return {(keys[i], keys[j]): v for i, j, v in zip(first, second, values.tolist(), strict=True)}


def _evidence(before: RoundResult, after: RoundResult, row: int) -> list[dict[str, Any]]:
    earlier = before.experts.index(after.experts[row])
    old, advised = (_pairs(before, a[earlier]) for a in (before.opinions, before.advice.values))
    rows: list[dict[str, Any]] = [
        {
            "pair": pair,
            "before": old[pair],
            "advised": None if np.isnan(advised[pair]) else advised[pair],
            "after": value,
        }
        for pair, value in _pairs(after, after.opinions[row]).items()
        if pair in old and not (np.isnan(advised[pair]) and value == old[pair])
    ]
    rows.sort(
        key=lambda r: -abs(r["after"] - (r["before"] if r["advised"] is None else r["advised"]))
    )
    return rows[:EVIDENCE]


def flags(meeting: Meeting, page: int = 1) -> dict[str, Any]:
    """Flags of every counted round, the newest first."""
    counted = Result.objects.filter(meeting=meeting, round__voided=None).order_by("round__number")
    ids = list(counted.values_list("pk", flat=True))
    results = [computed(meeting.pk, pk) for pk in ids]
    found = [
        (at, int(row))
        for at in reversed(range(len(results)))
        for row in np.flatnonzero(results[at].conduct.flags.any(axis=1))
    ]
    shown, position = paged(found, page)
    people, names = seat_names(meeting.pk), meeting.options.names
    said = Reason.objects.filter(seat__in={results[at].experts[row] for at, row in shown})
    reasons = {(pk, seat): text for pk, seat, text in said.values_list("result", "seat", "text")}
    waived = agenda.pending(meeting).waived
    latest = dict(zip(results[-1].experts, results[-1].standing, strict=True)) if results else {}

    def waiver(at: int, row: int) -> dict[str, bool]:
        """Only an expert's latest penalty can be waived, and only while it still costs them."""
        seat, ledger = results[at].experts[row], results[-1].ledger
        in_force = np.flatnonzero(ledger.factors[ledger.experts.index(seat)] < 1).tolist()
        last, undone = in_force[-1:] == [at], at not in in_force
        return {
            "waived": bool(results[at].conduct.factor[row] < 1 and undone)
            or (last and seat in waived),
            "waivable": bool(last and seat not in waived and latest.get(seat, 1) < 1),
        }

    def describe(at: int, row: int) -> dict[str, Any]:
        result = results[at]
        conduct, seat = result.conduct, result.experts[row]
        cover = conduct.cover[conduct.cover[:, 1] == row]
        givers = cover[np.argsort(-cover[:, 2])[:EVIDENCE], 0].astype(int)
        return {
            "round": result.number,
            "seat": seat,
            "name": people[seat],
            "flags": [b for b, up in zip(BEHAVIOURS, conduct.flags[row], strict=True) if up],
            **{
                name: getattr(conduct, name)[row].item()
                for name in (*BEHAVIOURS, "asked", "shortfall", "altruism", "factor")
            },
            "standing": float(latest.get(seat, result.standing[row])),
            **waiver(at, row),
            "reason": reasons.get((ids[at], seat)),
            "covered_by": [people[result.experts[giver]] for giver in givers],
            "covering": len(cover),
            "evidence": [
                {**line, "pair": [names[key] for key in line["pair"]]}
                for line in _evidence(results[at - 1], result, row)
            ],
        }

    return {**position, "flags": [describe(at, row) for at, row in shown]}
