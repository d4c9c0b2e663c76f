"""Rankings set against each other: experts and clusters against the group, round against round."""

from collections.abc import Iterable, Sequence
from itertools import compress, pairwise

import numpy as np

from decisions.contracts.choose.insight import (
    Likeness,
    OtherRanking,
    RoundChange,
    Similarity,
    Stability,
)
from decisions.method.attendance import carry
from decisions.method.opinions import TOLERANCE, distance, scores
from decisions.method.result import Bools, Floats, RoundResult
from decisions.method.similarity import ws, ws_label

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


def _winning(ranks: Floats, winners: int) -> Bools:
    """(..., n) those in the first places, with any that are tied for the last of them."""
    return ranks <= np.sort(ranks)[..., [winners - 1]]


def agreement(result: RoundResult, ranks: Floats) -> list[Likeness]:
    """For each row of `ranks`, its WS and, since WS can hide that, whether the winners differ."""
    reference, winners = place_of(result.outcome.ranking), result.settings.winners
    changes = (_winning(ranks, winners) != _winning(reference, winners)).any(axis=1)
    return [
        {"ws": value, "label": ws_label(value), "leader_changes": changed}
        for value, changed in zip(ws(reference, ranks).tolist(), changes.tolist(), strict=True)
    ]


def other_ranking(result: RoundResult, places: Iterable[Sequence[int]]) -> OtherRanking:
    places = tuple(places)
    return {"ranking": named(places, result), **agreement(result, place_of(places)[None])[0]}


def to_the_group(result: RoundResult) -> Similarity:
    group = place_of(result.outcome.ranking)
    experts = ws(group, -levelled(scores(result.opinions)))
    return {
        "clusters": agreement(result, -levelled(scores(result.consensus.cluster_opinions))),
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
    first_before, first_after = (
        set(compress(r.alternatives, _winning(place_of(r.outcome.ranking), r.settings.winners)))
        for r in both
    )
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
    """The round changed little, and the next would ask the same people the same thing again.

    It had a quorum, and left the verdict, the alternatives and first place as they were, with a
    high WS and backing within 0.03. Consensus rose by 0.01 at most, for the group and for its
    loosest cluster, unless opinions moved by 0.002 or less.
    """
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
