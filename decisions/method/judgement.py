"""What the room, and each group in it, makes of the options, as JSON values."""

from collections.abc import Sequence

import numpy as np

from decisions.contracts.choose.analysis import Duel, GroupJudgement, Judgement
from decisions.method.consensus import holds, measure, panel_of, under
from decisions.method.opinions import pair_positions, sign
from decisions.method.ordering import Pair, Tally, contests
from decisions.method.result import Floats, Outcome, RoundResult
from decisions.method.verdict import Circumstances, closest, conclude, leaders, put_forward


def judgement(result: RoundResult, outcome: Outcome, free: Floats) -> Judgement:
    """`outcome` and `free` are the round's own, or those of a part of its room."""
    names, settings = result.alternatives, result.settings
    chosen = [names[i] for i in put_forward(outcome, settings)]
    seen: set[int] = set()
    duels = []
    for pair in closest(outcome, settings):
        if not seen.issuperset(pair):
            duels.append(_duel(pair, free, names))
            seen.update(pair)
    return {
        "verdict": outcome.verdict,
        "leaders": [names[i] for i in leaders(outcome, settings)],
        "leader": None if outcome.leader is None else names[outcome.leader],
        "rival": None if outcome.rival is None else names[outcome.rival],
        "backing": outcome.backing,
        "duels": duels,
        "recommended": chosen[0] if len(chosen) == 1 else chosen or None,
        "ranking": [[names[i] for i in place] for place in outcome.ranking],
        "scores": dict(zip(names, outcome.scores.tolist(), strict=True)),
    }


def _duel(pair: Pair, free: Floats, names: Sequence[str]) -> Duel:
    a, b = pair
    votes = sign(free[:, pair_positions(len(names))[a, b]] - 0.5) * (1 if a < b else -1)
    heads = [int((votes > 0).sum()), int((votes < 0).sum())]
    return {"pair": [names[a], names[b]], "heads": heads, "undecided": len(votes) - sum(heads)}


def by_group(result: RoundResult) -> dict[str, GroupJudgement]:
    """Each group as if it were the whole room, with the weights and clusters that it has here."""
    settings, groups = result.settings, np.array(result.groups)
    chosen = leaders(result.outcome, settings) if result.outcome.backing is not None else ()
    judged: dict[str, GroupJudgement] = {}
    for name in sorted(set(result.groups) - {""}):
        rows = groups == name
        opinions, weights, labels = panel_of(
            rows, result.opinions, result.weights, result.clustering.labels
        )
        consensus, free = measure(opinions, weights, labels), result.free[rows]
        tally = Tally.of(consensus.collective, free, weights)
        at = Circumstances(holds(consensus, settings), len(free), result.outcome.quorate)
        lost = [
            p for p in contests(chosen, tally.score, tally.backing) if under(tally.backing[p], 0.5)
        ]
        judged[name] = {
            **judgement(result, conclude(tally, settings, at), free),
            "size": len(free),
            "differs": _duel(lost[0][::-1], free, result.alternatives) if lost else None,
        }
    return judged


def group_opinion(result: RoundResult) -> Floats:
    """(q,) as seats see it. Where heads decide it is the median, which no extreme answer tilts."""
    return (
        np.median(result.free, axis=0) if result.settings.by_heads else result.consensus.collective
    )
