"""The methods that a study compares. Each takes a cast to an `Ending`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from decisions.method.opinions import TOLERANCE, as_matrix, distance, scores, sign
from decisions.method.ordering import Tally, order
from decisions.method.result import Floats, RoundResult
from decisions.method.settings import Settings
from decisions.simulation.casts import Cast, read_alone
from decisions.simulation.meetings import changes_asked, collect, play_meeting
from decisions.simulation.sight import Sight, advice_rows


@dataclass(frozen=True)
class Ending:
    agreed: Sequence[bool]
    """Whether the method called the room agreed, round by round."""
    choice: str | None
    """What it put forward at the end; None in a tie."""
    asked: Sequence[Floats] = ()
    """As `changes_asked` gives it."""
    results: Sequence[RoundResult] = ()
    """Empty where the method judges nobody's conduct."""


def consensus(cast: Cast, settings: Settings) -> Ending:
    results = play_meeting(cast, settings).results
    choice = results[-1].outcome.recommended
    return Ending(
        agreed=[result.outcome.verdict == "agreed" for result in results],
        choice=None if choice is None else results[-1].alternatives[choice],
        asked=changes_asked(results),
        results=results,
    )


def version_1(cast: Cast, settings: Settings) -> Ending:
    return consensus(cast, replace(settings, verdict_from="scores"))


def halfway(cast: Cast, settings: Settings) -> Ending:
    return consensus(cast, replace(settings, advice="halfway"))


def paper(cast: Cast, settings: Settings, altruism: bool = True) -> Ending:
    shared = ("cluster_threshold", "group_threshold", "max_rounds", "seed")
    changes = {name: getattr(settings, name) for name in shared}
    return consensus(cast, settings.changed({"preset": "paper", "altruism": altruism, **changes}))


def delphi(cast: Cast, settings: Settings) -> Ending:
    """Show everyone the median, and ask for it wherever their answer is outside the quartiles.

    The room is agreed once the experts' mean similarity to the median meets the group threshold.
    """
    experts, names = cast.fresh_experts(), cast.options
    reading = replace(settings, verdict_from="scores")
    read = read_alone(names, cast.first_answers, reading)
    agreed: list[bool] = []
    asked: list[Floats] = []
    while True:
        opinions = read.opinions
        low, median, high = np.quantile(opinions, [0.25, 0.5, 0.75], axis=0)
        group, choice = as_matrix(median).tolist(), _top(scores(median), names)
        similarity = 1 - distance(opinions, median).mean()
        agreed.append(bool(similarity >= settings.group_threshold))
        if agreed[-1] or len(agreed) == settings.max_rounds:
            return Ending(agreed, choice, asked)
        advice = np.where(
            (opinions < low - TOLERANCE) | (opinions > high + TOLERANCE), median, np.nan
        )
        asked.append(np.abs(advice - opinions))
        shown = (
            Sight(len(agreed) + 1, "revision", names, own, group, leader=choice, advice=rows)
            for own, rows in zip(
                as_matrix(opinions).tolist(), advice_rows(advice, names), strict=True
            )
        )
        read = read_alone(names, collect(experts, shown), reading, read)


def vote(cast: Cast, settings: Settings) -> Ending:
    """One vote each, for their first choice. More than half of the votes is agreement."""
    own = scores(read_alone(cast.options, cast.first_answers, settings).opinions)
    firsts = own >= own.max(axis=1, keepdims=True) - TOLERANCE
    shares = (firsts / firsts.sum(axis=1, keepdims=True)).mean(axis=0)
    return Ending([bool(shares.max() > 0.5 + TOLERANCE)], _top(shares, cast.options))


def heads_alone(cast: Cast, settings: Settings) -> str | None:
    """What comes first in round 1 if only sides count, with no weights and no strengths."""
    rules = replace(settings, verdict_from="heads")
    sides = 0.5 + sign(read_alone(cast.options, cast.first_answers, rules).free - 0.5) / 2
    tally = Tally.of(sides.mean(axis=0), sides, np.full(len(sides), 1 / len(sides)))
    first = next(order(tally, rules))
    return cast.options[first[0]] if len(first) == 1 else None


def _top(values: Floats, names: Sequence[str]) -> str | None:
    (top,) = np.nonzero(values >= values.max() - TOLERANCE)
    return names[top[0]] if len(top) == 1 else None


METHODS: dict[str, Callable[[Cast, Settings], Ending]] = {
    "default": consensus,
    "version-1": version_1,
    "halfway": halfway,
    "paper": paper,
    "paper-no-altruism": lambda cast, settings: paper(cast, settings, altruism=False),
    "delphi": delphi,
    "vote": vote,
}
