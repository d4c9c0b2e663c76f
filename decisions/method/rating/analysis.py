"""Results as JSON, for scripts, records and reports."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from decisions.method.rating.camps import dividing, sides
from decisions.method.rating.rounds import RatingPanel, RatingResult, play
from decisions.method.rating.verdicts import SETTLED, VERDICTS, Tally, overall
from decisions.method.result import Floats

Json = dict[str, Any]


def analyse(panel: RatingPanel) -> Json:
    return analysis_json(play(panel), panel.notes)


def analysis_json(results: Sequence[RatingResult], notes: Sequence[str] = ()) -> Json:
    latest = results[-1]
    return {
        "kind": "rate",
        "method_version": latest.settings.method_version,
        "alternatives": latest.items,
        "experts": latest.ever_counted,
        "rounds": list(map(_round, results)),
        "notes": list(notes),
    }


def _figures(values: Floats) -> list[Any]:
    """A whole number as such, and null for NaN."""
    return [
        None if math.isnan(value) else int(value) if value.is_integer() else value
        for value in values.round(9).tolist()
    ]


def _rows(**columns: Sequence[Any]) -> list[Json]:
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def findings(tally: Tally, **more: Sequence[Any]) -> list[Json]:
    """For each item."""
    return _rows(
        counts=tally.counts.tolist(),
        cannot_judge=tally.cannot_judge.tolist(),
        median=_figures(tally.median),
        verdict=tally.verdicts,
        **more,
    )


def _verdict_fields(result: RatingResult, tally: Tally, **more: Sequence[Any]) -> Json:
    if result.settings.rule == "rand":
        more |= {"ipr": _figures(tally.ipr), "ipras": _figures(tally.ipras)}
    quartiles = zip(*map(_figures, tally.quartiles.T), strict=True)
    items = findings(
        tally,
        quartiles=[None if first is None else [first, third] for first, third in quartiles],
        high=_figures(tally.high),
        low=_figures(tally.low),
        quorate=tally.quorate.tolist(),
        **more,
    )
    return {
        "verdict": overall(tally.verdicts),
        "verdicts": {verdict: tally.verdicts.count(verdict) for verdict in VERDICTS},
        "items": dict(zip(result.items, items, strict=True)),
    }


def _stability(result: RatingResult) -> list[Json | None]:
    compared = result.compared
    each = _rows(
        compared=compared.sum(axis=0).tolist(),
        changed=(compared & (result.before != result.ratings)).sum(axis=0).tolist(),
        shift=_figures(result.shift),
        stable=result.stable.tolist(),
    )
    return [item if item["compared"] else None for item in each]


def _flow(result: RatingResult) -> Json:
    each = list(zip(result.items, result.verdicts_before, result.asked.tolist(), strict=True))
    return {
        "new": [item for item, before, _ in each if before is None],
        "again": [i for i, before, asked in each if asked and before and before not in SETTLED],
        "reopened": [item for item, before, asked in each if asked and before in SETTLED],
        "dropped": result.dropped,
    }


def _round(result: RatingResult) -> Json:
    answered, before = set(result.answered), set(result.answered_before)
    taken, experts = sides(result.ratings, result.camps, result.settings), np.array(result.experts)
    return {
        "round": result.number,
        "played": result.played,
        "kind": "first" if result.played == 1 else "again",
        "seats": result.seats,
        "settings": result.settings.as_json(),
        "alternatives": result.items,
        **_verdict_fields(
            result,
            result.tally,
            asked=result.asked.tolist(),
            answered=result.named.sum(axis=0).tolist(),
            stability=_stability(result),
        ),
        "decide": result.decide,
        "flow": _flow(result),
        "answered": result.answered,
        "counts": {
            "experts": len(result.experts),
            "answered": len(answered),
            "finished": int(result.named[:, result.asked].all(axis=1).sum()) if answered else 0,
            "returned": len(answered & before),
            "lost": len(before - answered),
        },
        "clusters": [experts[result.camps == camp].tolist() for camp in range(len(taken))],
        "dividing": {
            result.items[i]: taken[:, i].tolist() for i in np.flatnonzero(dividing(taken))
        },
        "groups": {
            name: {"size": int(result.members[name].sum()), **_verdict_fields(result, tally)}
            for name, tally in result.by_group.items()
        },
        "noted": [],
    }
