"""What a study measures in each meeting, and how meetings add up to an estimate."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from decisions.simulation.casts import Cast
from decisions.simulation.methods import Ending

# Each figure is a total over meetings divided by another: a meeting gives its part of both.
Tally = dict[str, tuple[float, float]]
# A 95% interval reaches this many standard errors each way.
Z = 1.96
# Advice that asks for no more than this in all cannot be refused.
TRIFLE = 0.1


@dataclass(frozen=True)
class Figure:
    title: str
    share: bool
    against: Literal["ratio", "difference"] = "difference"
    """How two methods are compared on the same panels."""
    signed: bool = False
    """It is the difference of two shares."""


FIGURES = {
    "rounds": Figure("Rounds", False),
    "change": Figure("Change asked", False, "ratio"),
    "pairs": Figure("Pairs touched", False, "ratio"),
    "burden": Figure("Largest burden", False, "ratio"),
    "agreed_first": Figure("Agreed after round 1", True),
    "agreed": Figure("Agreed in the end", True),
    "best": Figure("Best put forward", True),
    "bloc_agreed": Figure("Bloc agreed", True),
    "bloc_wins": Figure("Bloc put forward", True),
    "bloc_heads": Figure("Its heads alone win", True),
    "bloc_gain": Figure("Gain over its heads", True, signed=True),
    "honest_flagged": Figure("Followers flagged", True),
    "honest_penalised": Figure("Followers penalised", True),
    "holders_missed": Figure("Holders missed", True),
    "sinkers_missed": Figure("Sinkers missed", True),
    "drifters_missed": Figure("Drifters missed", True),
}


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float | None
    high: float | None
    """The 95% interval; None where one meeting is all there is."""
    count: int
    """How many meetings, or experts, it rests on."""


def tally(cast: Cast, ending: Ending, by_heads: str | None = None) -> Tally:
    """`by_heads` is what heads alone put first in round 1."""
    m, agreed = len(cast.experts), ending.agreed[-1]
    burdens = sum((np.nansum(asked, axis=1) for asked in ending.asked), np.zeros(m))
    figures = {
        "rounds": len(ending.agreed),
        "change": burdens.mean(),
        "pairs": sum(np.count_nonzero(~np.isnan(asked)) for asked in ending.asked) / m,
        "burden": burdens.max(),
        "agreed_first": ending.agreed[0],
        "agreed": agreed,
    }
    if cast.best is not None:
        figures["best"] = ending.choice == cast.best
    if cast.bloc_choice is not None:
        figures["bloc_wins"] = ending.choice == cast.bloc_choice
        figures["bloc_agreed"] = agreed and ending.choice == cast.bloc_choice
        figures["bloc_heads"] = by_heads == cast.bloc_choice
        figures["bloc_gain"] = figures["bloc_wins"] - figures["bloc_heads"]
    return {name: (float(value), 1.0) for name, value in figures.items()} | _conduct(cast, ending)


def _conduct(cast: Cast, ending: Ending) -> Tally:
    """Counts people, not rounds, and only those who were judged: nobody else can be flagged."""
    if not ending.results:
        return {}
    behaviours = {expert.name: expert.behaviour for expert in cast.experts}
    roles = np.array([behaviours[name] for name in ending.results[0].experts])
    rounds = [result.conduct for result in ending.results]
    flagged = np.any([conduct.flags.any(axis=1) for conduct in rounds], axis=0)
    penalised = np.any([conduct.factor < 1 for conduct in rounds], axis=0)
    honest = (roles == "follower") & np.any([conduct.judged for conduct in rounds], axis=0)
    asked = np.any([each.judged & (each.asked > TRIFLE + 1e-9) for each in rounds], axis=0)
    counts = {"honest_flagged": (flagged, honest), "honest_penalised": (penalised, honest)}
    for role in ("holder", "sinker", "drifter"):
        counts[f"{role}s_missed"] = ~flagged, asked & (roles == role)
    return {
        name: (float(hits[among].sum()), float(among.sum()))
        for name, (hits, among) in counts.items()
    }


def estimate(tallies: Sequence[Tally], name: str) -> Estimate | None:
    """None where no meeting had anything to measure."""
    parts = np.array([each[name] for each in tallies if each.get(name, (0, 0))[1]])
    if not len(parts):
        return None
    top, bottom = parts.T
    count = int(bottom.sum())
    value = float(top.sum() / count)
    if FIGURES[name].signed:
        return _mean(top.tolist(), -1, 1)
    if not FIGURES[name].share:
        return _mean(top.tolist(), lowest=0)
    # People in one meeting fare alike, so they count for fewer than their number.
    variance = float(np.square(top - value * bottom).sum()) / count**2
    worth = min(count, value * (1 - value) / variance) if variance else count
    centre = (value + Z**2 / (2 * worth)) / (1 + Z**2 / worth)
    # Wilson's interval, which stays honest at 0 and 1.
    reach = Z * math.sqrt(value * (1 - value) / worth + (Z / worth / 2) ** 2) / (1 + Z**2 / worth)
    return Estimate(value, max(0.0, centre - reach), min(1.0, centre + reach), count)


def compare(ours: Sequence[Tally], theirs: Sequence[Tally], name: str) -> Estimate | None:
    """Panel by panel: the mean difference, or the geometric mean ratio where both asked."""
    pairs = [
        (a[name][0] / a[name][1], b[name][0] / b[name][1])
        for a, b in zip(ours, theirs, strict=True)
        if a.get(name, (0, 0))[1] and b.get(name, (0, 0))[1]
    ]
    if FIGURES[name].against == "difference":
        bound = 1 if FIGURES[name].share else math.inf
        return _mean([a - b for a, b in pairs], -bound, bound)
    logs = _mean([math.log(a / b) for a, b in pairs if a and b])
    if logs is None:
        return None
    low, high = (None if end is None else math.exp(end) for end in (logs.low, logs.high))
    return Estimate(math.exp(logs.value), low, high, logs.count)


def _mean(
    values: Sequence[float], lowest: float = -math.inf, highest: float = math.inf
) -> Estimate | None:
    if len(values) < 2:
        return Estimate(values[0], None, None, 1) if values else None
    from scipy.special import stdtrit

    mean, count = float(np.mean(values)), len(values)
    reach = float(stdtrit(count - 1, 0.975) * np.std(values, ddof=1) / math.sqrt(count))
    return Estimate(mean, max(lowest, mean - reach), min(highest, mean + reach), count)
