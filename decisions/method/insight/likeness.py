"""Rankings set against each other: experts and clusters against the group, round against round."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from decisions.contracts.choose.insight import Likeness, RoundChange, Similarity, Stability
from decisions.method.attendance import carry
from decisions.method.opinions import TOLERANCE, distance, scores
from decisions.method.result import Floats, RoundResult
from decisions.method.similarity import same_leader, ws, ws_label

Places = Sequence[Sequence[int]]

# A round changed little if backing, and either consensus or the opinions, moved by less than these.
_LITTLE_BACKING, _LITTLE_CONSENSUS, _LITTLE_MOVEMENT = 0.03, 0.01, 0.002


def place_of(places: Places) -> Floats:
    """(n,) each alternative's place, from 0."""
    ranks = np.empty(sum(map(len, places)))
    for at, place in enumerate(places):
        ranks[list(place)] = at
    return ranks


def named(places: Places, result: RoundResult) -> list[list[str]]:
    return [[result.alternatives[i] for i in place] for place in places]


def levelled(values: Floats) -> Floats:
    """Whole numbers in the order of `values`, equal where those differ only by rounding."""
    # The odd offset keeps round figures, such as 1/1024, off the edge between two steps.
    return np.floor(values / TOLERANCE + 0.4321)


def agreement(reference: Floats, ranks: Floats) -> list[Likeness]:
    """For each row of `ranks`, its WS and, since WS can hide that, whether first place differs."""
    values, kept = ws(reference, ranks).tolist(), same_leader(reference, ranks).tolist()
    return [
        {"ws": value, "label": ws_label(value), "leader_changes": not same}
        for value, same in zip(values, kept, strict=True)
    ]


def to_the_group(result: RoundResult) -> Similarity:
    group = place_of(result.outcome.ranking)
    experts = ws(group, -levelled(scores(result.opinions)))
    return {
        "clusters": agreement(group, -levelled(scores(result.consensus.cluster_opinions))),
        "experts": dict(zip(result.experts, experts.tolist(), strict=True)),
    }


def stability(results: Sequence[RoundResult]) -> Stability:
    rounds = [_step(before, after) for before, after in pairwise(results)]
    stalled = bool(rounds) and _stalled(results[-2], results[-1], rounds[-1])
    return {"rounds": rounds, "unlikely_to_help": stalled}


def _step(before: RoundResult, after: RoundResult) -> RoundChange:
    """What changed, among the alternatives and experts that both rounds have."""
    both = before, after
    shared = [label for label in after.alternatives if label in before.alternatives]
    row = {label: h for h, label in enumerate(before.experts)}
    stayed = [(row[label], h) for h, label in enumerate(after.experts) if label in row]
    first_before, first_after = (set(named(r.outcome.ranking, r)[0]) for r in both)
    step: RoundChange = {
        "round": after.number,
        "ws": None,
        "label": None,
        "leader_changes": first_before != first_after,
        "movement": None,
        "consensus_change": after.consensus.group - before.consensus.group,
        "backing_change": None,
    }
    if len(shared) > 1:
        old, new = (
            place_of(r.outcome.ranking)[list(map(r.alternatives.index, shared))] for r in both
        )
        step["ws"] = value = float(ws(old, new)[0])
        step["label"] = ws_label(value)
    if len(shared) > 1 and stayed:
        old, new = (
            carry(r.opinions[rows], r.alternatives, shared)
            for r, rows in zip(both, np.transpose(stayed), strict=True)
        )
        step["movement"] = float(distance(old, new).mean())
    was, now = before.outcome.backing, after.outcome.backing
    if was is not None and now is not None and first_before == first_after:
        step["backing_change"] = now - was
    return step


def _stalled(before: RoundResult, after: RoundResult, step: RoundChange) -> bool:
    """The round changed little, and the next would ask the same people the same thing again."""
    outcome = after.outcome
    if not (
        outcome.quorate
        and outcome.verdict == before.outcome.verdict
        and after.kind == outcome.next_round
        and set(after.alternatives) == set(before.alternatives)
        and step["movement"] is not None
    ):
        return False
    loosest = after.consensus.clusters.min() - before.consensus.clusters.min()
    closer = max(step["consensus_change"], loosest) > _LITTLE_CONSENSUS + TOLERANCE
    return bool(
        not step["leader_changes"]
        and step["label"] == "high"
        and abs(step["backing_change"] or 0) < _LITTLE_BACKING - TOLERANCE
        # Penalties alone raise consensus, though nobody has changed their mind.
        and not (closer and step["movement"] > _LITTLE_MOVEMENT + TOLERANCE)
    )
