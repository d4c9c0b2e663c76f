"""Whole meetings of simulated experts, played through the real method with no server."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from decisions.method.judgement import group_opinion
from decisions.method.opinions import as_matrix, linked
from decisions.method.panel import Answer, Panel, RoundInput
from decisions.method.result import Floats, RoundResult
from decisions.method.rounds import play_round
from decisions.method.settings import Settings
from decisions.simulation.casts import Cast
from decisions.simulation.experts import Expert
from decisions.simulation.sight import Matrix, Sight, advice_rows

SMALLEST_CLUSTER_SHOWN = 3


@dataclass(frozen=True)
class SimulatedMeeting:
    panel: Panel
    """Every round's answers, from which the results can be computed again."""
    results: tuple[RoundResult, ...]


def play_meeting(cast: Cast, settings: Settings | None = None) -> SimulatedMeeting:
    """Play round after round, as a moderator would, until the product asks for the decision."""
    experts = cast.fresh_experts()
    trust = [(one.name, other, value) for one in experts for other, value in one.trust.items()]
    answers = cast.first_answers
    rounds = [RoundInput(cast.options, answers, settings or Settings(), trust, seats=len(experts))]
    results = [play_round(None, rounds[0])]
    while results[-1].outcome.decide is None and len(results) < rounds[0].settings.max_rounds:
        answers = collect(experts, sights(results[-1], experts))
        rounds.append(replace(rounds[0], answers=answers))
        results.append(play_round(results[-1], rounds[-1]))
    return SimulatedMeeting(Panel("Simulated meeting", tuple(rounds)), tuple(results))


def collect(experts: Sequence[Expert], shown: Iterator[Sight]) -> dict[str, Answer]:
    answers = {one.name: one.answer(sight) for one, sight in zip(experts, shown, strict=True)}
    return {name: answer for name, answer in answers.items() if answer is not None}


def sights(result: RoundResult, experts: Sequence[Expert]) -> Iterator[Sight]:
    """What each expert's seat shows in the round after `result`."""
    names, outcome, labels = result.alternatives, result.outcome, result.clustering.labels
    by_heads = result.settings.by_heads
    group = as_matrix(group_opinion(result)).tolist()
    clusters = as_matrix(result.consensus.cluster_opinions).tolist()
    shown = np.bincount(labels) >= SMALLEST_CLUSTER_SHOWN
    opinions, advice = _own_opinions(result), advice_rows(result.advice.values, names)
    position = {name: at for at, name in enumerate(result.experts)}
    focus = [[names[a], names[b]] for a, b in outcome.focus]
    for expert in experts:
        at = position[expert.name]
        yield Sight(
            number=result.number + 1,
            kind=outcome.next_round,
            alternatives=names,
            opinion=opinions[at],
            group=group,
            cluster=clusters[labels[at]] if shown[labels[at]] else None,
            leader=None if outcome.leader is None else names[outcome.leader],
            advice=advice[at],
            focus=focus,
            by_heads=by_heads,
        )


def _own_opinions(result: RoundResult) -> Sequence[Matrix]:
    matrices = as_matrix(result.opinions)
    if result.settings.by_heads and not (judged := linked(result.given)).all():
        matrices = matrices.astype(object)
        matrices[np.isnan(as_matrix(np.where(judged, 0.5, np.nan)))] = None
    return matrices.tolist()


def changes_asked(results: Sequence[RoundResult]) -> list[Floats]:
    """(m, q) for each round of advice that went out: how far, or NaN where nothing was asked."""
    return [
        np.abs(result.advice.values - result.opinions)
        for result in results[:-1]
        if result.outcome.next_round == "revision"
    ]
