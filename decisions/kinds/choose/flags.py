"""A flag with its evidence, and who covered for the expert."""

from collections.abc import Mapping, Sequence

import numpy as np

from decisions.contracts.choose.view import ChooseEvidence, Evidence
from decisions.kinds.parts import NameOf
from decisions.method.analysis import BEHAVIOURS, conduct_of
from decisions.method.result import Floats, RoundResult

# The pairs on which most was asked, and the colleagues who gave most.
EVIDENCE = 5


def _pairs(result: RoundResult, values: Floats) -> dict[tuple[str, str], float]:
    keys = result.alternatives
    first, second = np.triu_indices(len(keys), 1)
    return {(keys[i], keys[j]): v for i, j, v in zip(first, second, values.tolist(), strict=True)}


def _evidence(
    before: RoundResult, after: RoundResult, row: int, names: Mapping[str, str]
) -> list[Evidence]:
    earlier = before.experts.index(after.experts[row])
    old, advised = (_pairs(before, a[earlier]) for a in (before.opinions, before.advice.values))
    disputed = {tuple(before.alternatives[i] for i in sorted(p)) for p in before.outcome.focus}
    rows: list[Evidence] = [
        {
            "pair": [names[key] for key in pair],
            "before": old[pair],
            "advised": None if np.isnan(advised[pair]) else advised[pair],
            "after": value,
        }
        for pair, value in _pairs(after, after.opinions[row]).items()
        if pair in old
        and pair not in disputed
        and not (np.isnan(advised[pair]) and value == old[pair])
    ]
    rows.sort(
        key=lambda r: -abs(r["after"] - (r["before"] if r["advised"] is None else r["advised"]))
    )
    return rows[:EVIDENCE]


def describe(
    results: Sequence[RoundResult], seat: str, at: int, names: Mapping[str, str], name_of: NameOf
) -> ChooseEvidence:
    result, latest = results[at], results[-1]
    conduct, row = result.conduct, result.experts.index(seat)
    cover = conduct.cover[conduct.cover[:, 1] == row]
    givers = cover[np.argsort(-cover[:, 2])[:EVIDENCE], 0].astype(int)
    now = latest.standing[latest.experts.index(seat)] if seat in latest.experts else None
    in_force = np.flatnonzero(latest.ledger.factors[latest.ledger.experts.index(seat)] < 1).tolist()
    return {
        "flags": [b for b, up in zip(BEHAVIOURS, conduct.flags[row], strict=True) if up],
        **conduct_of(result, row),
        "standing": float(result.standing[row] if now is None else now),
        "waived": bool(conduct.factor[row] < 1 and at not in in_force),
        # Only an expert's latest penalty, and only while it still costs them.
        "waivable": bool(in_force[-1:] == [at] and now is not None and now < 1),
        "covered_by": [name_of(result.experts[giver]) for giver in givers],
        "covering": len(cover),
        "evidence": _evidence(results[at - 1], result, row, names),
    }
