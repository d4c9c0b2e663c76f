"""The one order of the alternatives, and the line that it draws under the winners."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import TypeVar

import numpy as np

from decisions.method.consensus import under
from decisions.method.opinions import TOLERANCE, as_matrix, scores, sign, touched
from decisions.method.result import Bools, Floats, Ints
from decisions.method.settings import Settings

Place = tuple[int, ...]
"""Alternatives that are tied."""
Pair = tuple[int, int]
Item = TypeVar("Item")


@dataclass(frozen=True)
class Tally:
    """All that an order is made from. The undecided count half for each side."""

    score: Floats
    """(n,) from the collective opinion."""
    backing: Floats
    """(n, n) the share of experts who prefer the row to the column."""
    support: Floats
    """(n, n) their share of the weight."""
    blank: Bools
    """(n,) every expert is undecided between it and every other, as when it has just been added."""

    @classmethod
    def of(cls, collective: Floats, free: Floats, weights: Floats) -> "Tally":
        votes = sign(free - 0.5)
        heads, weight = votes.mean(axis=0), weights @ votes
        backing, support = as_matrix(0.5 + heads / 2), as_matrix(0.5 + weight / 2)
        return cls(scores(collective), backing, support, blank(votes))


def blank(votes: Floats) -> Bools:
    return ~touched((votes != 0).any(axis=0))


def rank(values: Floats, among: Iterable[int]) -> list[Place]:
    """The alternatives `among`, highest value first, with equal values sharing a place."""
    places: list[list[int]] = []
    for i in sorted(among, key=lambda i: -values[i]):
        if places and values[places[-1][0]] - values[i] <= TOLERANCE:
            places[-1].append(i)
        else:
            places.append([i])
    return [tuple(sorted(place)) for place in places]


def order(tally: Tally, settings: Settings) -> Iterator[Place]:
    """Best first. What has the backing against everything else goes before it."""
    left = np.ones(len(tally.score), bool)
    against = tally.support + np.eye(len(left))
    for backed in _in_turn(tally, settings):
        while (candidates := backed[left[backed]]).size:
            if settings.by_heads:
                lowest = against[candidates][:, left].min(axis=1)
                candidates = candidates[lowest >= lowest.max() - TOLERANCE]
            score = tally.score[candidates]
            best = np.sort(candidates[score.max() - score <= TOLERANCE])
            left[best] = False
            yield tuple(best.tolist())


def _in_turn(tally: Tally, settings: Settings) -> Iterator[Ints]:
    """One alternative and then the winners, where they have the backing; and then the rest."""
    enough = ~under(tally.backing, settings.backing_threshold)
    most_backed = np.argsort(-enough.sum(axis=1))
    if settings.backing_threshold > 0.5 + TOLERANCE:
        for size in sorted({1, settings.winners}):
            if enough[most_backed[:size]][:, most_backed[size:]].all():
                yield most_backed[:size]
    if settings.by_heads:
        # Half support from everyone would put it ahead of any that go round in a circle.
        yield np.flatnonzero(~tally.blank)
    yield most_backed


def line(
    places: Iterable[tuple[Item, ...]], winners: int
) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
    """Those above the line, in order, and any that are tied across it."""
    above: tuple[Item, ...] = ()
    for place in places:
        if len(above + place) > winners:
            return above, place
        if len(above := above + place) == winners:
            break
    return above, ()


def contests(leaders: Place, score: Floats, backing: Floats) -> list[Pair]:
    """Each pair across the line, from the one in which the leader has least backing."""
    across = list(product(leaders, (i for i in range(len(score)) if i not in leaders)))
    chosen, other = np.array(across, np.intp).reshape(-1, 2).T
    total = backing.sum(axis=1)
    levels: list[Place] = [tuple(range(len(across)))]
    # Where backing and score are both level, the wider backing decides before position does.
    for key in -backing[chosen, other], score[other] - score[chosen], total[other] - total[chosen]:
        levels = [level for tied in levels for level in rank(key, tied)]
    return [across[at] for level in levels for at in level]
