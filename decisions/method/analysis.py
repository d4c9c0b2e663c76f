"""Results as JSON values, with labels in place of positions. Numbers are not rounded."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

import numpy as np

from decisions.contracts.choose.analysis import (
    ChooseAnalysis,
    Conduct,
    Findings,
    RoundOverview,
    RoundSummary,
    WholeRound,
)
from decisions.method.criteria import table
from decisions.method.judgement import by_group, judgement
from decisions.method.notes import each_once, worded
from decisions.method.opinions import as_matrix, consistency, pairs
from decisions.method.result import Bools, Floats, RoundResult
from decisions.method.settings import METHOD_VERSION

BEHAVIOURS = ("refusal", "drift", "sinking")


def findings_json(result: RoundResult) -> Findings:
    outcome = result.outcome
    return {
        "round": result.number,
        "kind": result.kind,
        "seats": result.seats,
        **judgement(result, outcome, result.free),
        "took_part": outcome.took_part,
        "quorate": outcome.quorate,
        "next_round": outcome.next_round,
        "decide": outcome.decide,
    }


def summary_json(result: RoundResult) -> RoundSummary:
    """A round without anything about a single expert."""
    names, outcome, consensus = result.alternatives, result.outcome, result.consensus
    return {
        **findings_json(result),
        "played": result.played,
        "alternatives": list(names),
        "settings": result.settings.as_json(),
        "collective": as_matrix(consensus.collective).tolist(),
        "head_to_head": outcome.head_to_head.tolist(),
        "support": None if outcome.support is None else outcome.support.tolist(),
        "groups": by_group(result),
        "criteria": table(result),
        "consensus": {"group": consensus.group, "clusters": consensus.clusters.tolist()},
        "tested": {
            "group": result.tested.group,
            "clusters": [None if np.isnan(c) else c for c in result.tested.clusters.tolist()],
            "left_out": int(result.tested.left_out.sum()),
        },
        "if_followed": {
            "group": result.advice.group_if_followed,
            "clusters": result.advice.clusters_if_followed.tolist(),
        },
        "cluster_sizes": np.bincount(result.clustering.labels).tolist(),
        "cluster_weights": consensus.cluster_weights.tolist(),
        "thresholds_hold": outcome.thresholds_hold,
        "focus": [[names[a], names[b]] for a, b in outcome.focus],
        "penalties_carried": outcome.penalties_carried,
        "penalties_changed_leader": outcome.penalties_changed_leader,
        "counts": {
            "experts": len(result.experts),
            "answered": int(result.answered.sum()),
            "advised": int((~np.isnan(result.advice.values)).any(axis=1).sum()),
            "flagged": int(result.conduct.flags.any(axis=1).sum()),
            "penalised": int((result.conduct.factor < 1).sum()),
            "yet_to_judge": int(result.unseen.any(axis=1).sum()),
            "broken_links": result.clustering.broken_count,
        },
    }


def _each(result: RoundResult, values: Floats) -> dict[str, float]:
    return dict(zip(result.experts, values.tolist(), strict=True))


def _those(result: RoundResult, chosen: Bools) -> list[str]:
    return [result.experts[h] for h in np.flatnonzero(chosen).tolist()]


def overview_json(result: RoundResult) -> RoundOverview:
    """As much of a round as its charts draw. At thousands of experts the rest is the bulk."""
    summary, labels = summary_json(result), result.clustering.labels
    return {
        **summary,
        "weights": _each(result, result.weights),
        "starting_weights": _each(result, result.starting_weights),
        "standing": _each(result, result.standing),
        "clusters": [_those(result, labels == k) for k in range(len(result.consensus.clusters))],
        "consensus": {**summary["consensus"], "experts": _each(result, result.consensus.experts)},
    }


def round_json(result: RoundResult) -> WholeRound:
    """The whole of a round."""
    experts, clustering = result.experts, result.clustering
    each, those = partial(_each, result), partial(_those, result)
    broken = ("must", clustering.broken_must), ("cannot", clustering.broken_cannot)
    return {
        **overview_json(result),
        "consistency": each(consistency(result.opinions, result.given)),
        "answered": those(result.answered),
        "left_out": those(result.tested.left_out),
        "bridges": those(clustering.bridges),
        "sse_curve": clustering.sse_curve.tolist(),
        "broken_links": [
            [experts[a], experts[b], kind] for kind, links in broken for a, b in links.tolist()
        ],
        "advice": advice_json(result),
        "conduct": {
            experts[h]: conduct_of(result, h)
            for h in np.flatnonzero(result.conduct.judged).tolist()
        },
        "flags": {
            experts[h]: [b for b, flag in zip(BEHAVIOURS, flags, strict=True) if flag]
            for h, flags in enumerate(result.conduct.flags.tolist())
            if any(flags)
        },
        "cover": [
            [experts[int(giver)], experts[int(receiver)], amount]
            for giver, receiver, amount in result.conduct.cover.tolist()
        ],
        "noted": list(result.notes),
        "notes": list(map(worded, result.notes)),
    }


def advice_json(result: RoundResult) -> dict[str, list[list[str | float]]]:
    """[a, b, p] for each pair on which an expert is advised."""
    values = result.advice.values
    first, second = (
        [result.alternatives[i] for i in side] for side in pairs(len(result.alternatives))
    )
    rows, columns = np.nonzero(~np.isnan(values))
    advice: dict[str, list[list[str | float]]] = {}
    for h, pair, p in zip(
        rows.tolist(), columns.tolist(), values[rows, columns].tolist(), strict=True
    ):
        advice.setdefault(result.experts[h], []).append([first[pair], second[pair], p])
    return advice


def conduct_of(result: RoundResult, row: int) -> Conduct:
    conduct = result.conduct
    return {
        "refusal": conduct.refusal.item(row),
        "drift": conduct.drift.item(row),
        "sinking": conduct.sinking.item(row),
        "altruism": conduct.altruism.item(row),
        "factor": conduct.factor.item(row),
        "asked": conduct.asked.item(row),
        "shortfall": conduct.shortfall.item(row),
    }


def analysis_json(
    results: Sequence[RoundResult],
    notes: Sequence[str] = (),
    insight: Any = None,
    describe: Callable[[RoundResult], RoundOverview] = round_json,
) -> dict[str, Any]:
    """A whole meeting. `notes` come first, then each round's own, said once."""
    version = results[0].settings.method_version if results else METHOD_VERSION
    # In one pass, since each result of a large meeting is read when it is asked for.
    each = [(result.experts, result.notes, describe(result)) for result in results]
    analysis: ChooseAnalysis = {
        "method_version": version,
        "alternatives": list(results[-1].alternatives) if results else [],
        "experts": list(dict.fromkeys(label for experts, _, _ in each for label in experts)),
        "notes": [*notes, *each_once((held["round"], noted) for _, noted, held in each)],
        "rounds": [cast(WholeRound, held) for _, _, held in each],
    }
    if insight is not None:
        analysis["insight"] = insight
    return dict(analysis)
