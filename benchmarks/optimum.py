"""How far least-change advice is from the least change there is.

The thresholds are second-order cones in the advised opinions, so the smallest total change that
meets them is a convex programme, which Clarabel solves exactly. Where heads decide, it too must
keep every answer on its side.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.rows import Row
from decisions.formats.preflib import SUFFIXES
from decisions.formats.read import read_panel
from decisions.method.consensus import member_shares, under
from decisions.method.opinions import same_side
from decisions.method.panel import RoundInput
from decisions.method.result import RoundResult
from decisions.method.rounds import play_round
from decisions.method.settings import Settings
from decisions.simulation.casts import generate

THRESHOLDS = (0.85, 0.9)
# Experts times pairs; past this the solver takes minutes.
LARGEST = 6000


def least_possible(result: RoundResult, clusters: Sequence[float], group: float) -> float:
    """The smallest total change that brings each cluster, and the group, to these figures."""
    import cvxpy as cp

    labels, root_q = result.clustering.labels, np.sqrt(result.opinions.shape[1])
    shares, mu = member_shares(result.weights, labels), result.consensus.cluster_weights
    bounds = same_side(result.opinions) if result.settings.by_heads else (0, 1)
    advised = cp.Variable(result.opinions.shape, bounds=list(bounds))
    centres = cp.Variable((len(mu), result.opinions.shape[1]))
    from_cluster = cp.norm(advised - centres[labels], axis=1) / root_q
    from_group = cp.norm((np.eye(len(mu)) - mu) @ centres, axis=1) / root_q
    problem = cp.Problem(
        cp.Minimize(cp.sum(cp.abs(advised - result.opinions))),
        [
            centres == shares @ advised,
            shares @ from_cluster <= 1 - np.asarray(clusters),
            mu @ from_group <= 1 - group,
        ],
    )
    six_places = dict.fromkeys(("tol_gap_abs", "tol_gap_rel", "tol_feas"), 1e-6)
    return float(problem.solve(cp.CLARABEL, canon_backend=cp.SCIPY_CANON_BACKEND, **six_places))


def excess(result: RoundResult) -> tuple[float, float]:
    """The change asked, over the least that reaches the same consensus, and the bare thresholds."""
    advice, now, rules = result.advice, result.consensus, result.settings
    asked = float(np.nansum(np.abs(advice.values - result.opinions)))
    bare = np.full(len(now.clusters), rules.cluster_threshold)
    # What a cluster gained that already met its threshold was not the advice's purpose.
    reached = np.where(now.clusters < bare, advice.clusters_if_followed, bare)
    group = advice.group_if_followed if now.group < rules.group_threshold else rules.group_threshold
    return (
        asked / least_possible(result, reached.tolist(), group),
        asked / least_possible(result, bare.tolist(), rules.group_threshold),
    )


def advice_suffices(result: RoundResult) -> bool:
    """The thresholds fail, and would hold if the advice were followed."""
    advice, rules = result.advice, result.settings
    return not (
        result.outcome.thresholds_hold
        or under(advice.clusters_if_followed, rules.cluster_threshold).any()
        or under(advice.group_if_followed, rules.group_threshold)
    )


def first_rounds(seed: int, files: list[Path]) -> list[RoundInput]:
    if files:
        return [read_panel(path.read_bytes(), path.name).rounds[0] for path in files]
    casts = [generate(15 + at % 3 * 10, 3 + at % 4, seed=100 * seed + at) for at in range(40)]
    return [RoundInput(cast.options, cast.first_answers) for cast in casts]


def measure(seed: int, files: list[Path]) -> list[Row]:
    """On the small PrefLib panels among `files`, or on generated ones if there are none."""
    found, panels = [], first_rounds(seed, [path for path in files if path.suffix in SUFFIXES])
    for threshold in THRESHOLDS:
        # With backing off, a room that already has it is advised too.
        rules = Settings(
            cluster_threshold=threshold, group_threshold=threshold, backing_threshold=0
        )
        results = (play_round(None, replace(given, settings=rules)) for given in panels)
        small = [r for r in results if r.opinions.size <= LARGEST and advice_suffices(r)]
        ratios = np.array([excess(result) for result in small]).reshape(-1, 2)
        for aim, column in zip(
            ("the same consensus", "the bare thresholds"), ratios.T, strict=True
        ):
            if len(column):
                work = f"Change asked at {threshold}, over the least that reaches {aim}"
                note = f"geometric mean of {len(column)} panels; the worst is {column.max():.2f}"
                found.append(Row(work, float(np.exp(np.log(column).mean())), unit="x", note=note))
    return found
