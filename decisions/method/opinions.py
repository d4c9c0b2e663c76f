"""Opinions as fuzzy preference relations, and how each form of answer becomes one.

An opinion is the q values p_ij, i < j. Every function takes one opinion or a stack of them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import isqrt

import numpy as np

from decisions.contracts.choose.criteria import Criterion
from decisions.method.answers import check_criterion, tiers
from decisions.method.errors import InputError
from decisions.method.panel import Answer
from decisions.method.result import Bools, Floats, Ints
from decisions.words import shown

# Values this close are equal.
TOLERANCE = 1e-9
# Advice brings no preference nearer to "equal" than this.
LEAST_LEAN = 0.05
# Three answers of "much better" in a row cannot add up within [0, 1], and miss the fit by 1/6.
_LARGE_RESIDUAL = 0.25
_CONTRADICTIONS_SHOWN = 3
_FIT_CELLS = 2**19


@cache
def pairs(n: int) -> tuple[Ints, Ints]:
    """The two alternatives i < j of each pair."""
    first, second = np.triu_indices(n, 1)
    first.flags.writeable = second.flags.writeable = False
    return first, second


@cache
def pair_positions(n: int) -> Ints:
    """(n, n) where the pair of two alternatives, taken either way round, stands in an opinion."""
    first, second = pairs(n)
    positions = np.zeros((n, n), np.intp)
    positions[first, second] = positions[second, first] = np.arange(len(first))
    positions.flags.writeable = False
    return positions


@cache
def incidence(n: int) -> Floats:
    """(q, n) 1 at each pair's first alternative and -1 at its second."""
    first, second = pairs(n)
    matrix = np.eye(n)[first] - np.eye(n)[second]
    matrix.flags.writeable = False
    return matrix


def alternatives_in(opinions: Floats | Bools) -> int:
    """n, from q = n(n - 1)/2."""
    return (1 + isqrt(1 + 8 * opinions.shape[-1])) // 2


def as_matrix(opinions: Floats) -> Floats:
    """(..., n, n) with p_ii = 0.5 and p_ji = 1 - p_ij."""
    n = alternatives_in(opinions)
    first, second = pairs(n)
    matrix = np.full((*opinions.shape[:-1], n, n), 0.5)
    matrix[..., first, second] = opinions
    matrix[..., second, first] = 1 - opinions
    return matrix


def distance(one: Floats, other: Floats) -> Floats:
    """d(P, Q), the root mean square difference over the pairs."""
    gap = one - other
    return np.sqrt(np.einsum("...q,...q->...", gap, gap) / gap.shape[-1])


def scores(opinions: Floats) -> Floats:
    """(..., n) each alternative's mean p_ij over the other alternatives j."""
    n = alternatives_in(opinions)
    return 0.5 + (opinions - 0.5) @ incidence(n) / (n - 1)


def first_choices(opinions: Floats) -> Ints:
    """(m,) the alternative that each expert prefers to most others, or -1 where two are level."""
    wins = sign(opinions - 0.5) @ incidence(alternatives_in(opinions))
    merit = wins + scores(opinions) / 2
    best = merit >= merit.max(axis=1, keepdims=True) - TOLERANCE
    return np.where(best.sum(axis=1) == 1, merit.argmax(axis=1), -1)


def sign(values: Floats) -> Floats:
    """1, -1, or 0 within the tolerance."""
    return (values > TOLERANCE).astype(float) - (values < -TOLERANCE)


def same_side(opinions: Floats) -> tuple[Floats, Floats]:
    """The least and the most that each value can become and stay clearly on its side of 0.5."""
    side = sign(opinions - 0.5)
    low = np.where(side < 0, 0, np.minimum(opinions, 0.5 + LEAST_LEAN))
    high = np.where(side > 0, 1, np.maximum(opinions, 0.5 - LEAST_LEAN))
    return low, high


def from_utilities(utilities: Floats) -> Floats:
    """p_ij = 0.5 + (u_i - u_j) / 2, clipped to [0, 1]; NaN where either utility is."""
    first, second = pairs(utilities.shape[-1])
    halves = utilities / 2
    values = halves.take(first, axis=-1) - halves.take(second, axis=-1) + 0.5
    return values.clip(0, 1, out=values)


def touched(chosen: Bools) -> Bools:
    """(..., n) the alternatives that stand in any chosen pair."""
    return chosen @ np.abs(incidence(alternatives_in(chosen))) > 0


def touching(chosen: Bools) -> Bools:
    """(..., q) the pairs in which any chosen alternative stands."""
    first, second = pairs(chosen.shape[-1])
    return chosen.take(first, axis=-1) | chosen.take(second, axis=-1)


def fit(values: Floats, given: Bools) -> Floats:
    """(m, n) the minimum-norm utilities whose p_ij fit the given pairs by least squares."""
    n = alternatives_in(values)
    first, second = pairs(n)
    diagonal = np.arange(n)
    utilities = np.empty((len(values), n))
    step = max(1, _FIT_CELLS // n**2)
    for start in range(0, len(values), step):
        rows = slice(start, start + step)
        compared = np.zeros((len(given[rows]), n, n))
        compared[:, first, second] = compared[:, second, first] = given[rows]
        # The normal equations leave each connected group's level free. Adding a block of ones
        # per group makes its utilities sum to zero, which is the minimum norm.
        system = _connected(compared > 0) - compared
        system[:, diagonal, diagonal] += compared.sum(axis=2)
        margins = np.where(given[rows], 2 * values[rows] - 1, 0) @ incidence(n)
        utilities[rows] = np.linalg.solve(system, margins[..., None])[..., 0]
    return utilities


def filled(values: Floats, given: Bools, wanted: Bools) -> Floats:
    """(m, q) `values` with the `wanted` pairs taken from the fit to the `given` ones."""
    rows = np.flatnonzero(wanted.any(axis=1))
    if not len(rows):
        return values
    result = values.copy()
    fitted = from_utilities(fit(values[rows], given[rows]))
    result[rows] = np.where(wanted[rows], fitted, values[rows])
    return result


def linked(given: Bools) -> Bools:
    """(m, q) the pairs whose two alternatives are connected by the given ones."""
    rows = np.flatnonzero(~given.all(axis=1))
    n, result = alternatives_in(given), given.copy()
    first, second = pairs(n)
    step = max(1, _FIT_CELLS // n**2)
    for start in range(0, len(rows), step):
        some = rows[start : start + step]
        steps = np.zeros((len(some), n, n), bool)
        steps[:, first, second] = steps[:, second, first] = given[some]
        result[some] = _connected(steps)[:, first, second]
    return result


def _connected(steps: Bools) -> Bools:
    """(..., n, n) whether any path of steps leads from the row to the column."""
    n = steps.shape[-1]
    reach = steps | np.eye(n, dtype=bool)
    for _ in range((n - 1).bit_length()):
        if reach.all():
            break
        ones = reach.astype(np.float32)
        reach = ones @ ones > 0
    return reach


@dataclass(frozen=True)
class Statements:
    """What some answers say, a row for each. NaN is what an answer leaves unsaid."""

    utilities: Floats
    """(a, n) from a ranking, scores or criteria."""
    listed: Floats
    """(a, q) from pairs, ratios and new pairs."""
    implied: Floats
    """(a, q) what they implied through a withdrawn alternative."""
    ratings: Floats
    """(a, c, n) on each criterion, from 0 to 1."""
    ranked: Bools
    """(a,) the answer is a ranking."""
    unoffered: Bools
    """(a, n) the alternative was not yet on offer."""
    two_ways: Bools
    """(a,) some pair was given in both directions, and they disagree."""

    def stated(self) -> Floats:
        """(a, q) every value that the answers give."""
        return np.where(np.isnan(self.listed), from_utilities(self.utilities), self.listed)


def read_answers(
    answers: Sequence[Answer], alternatives: Sequence[str], criteria: Sequence[Criterion] = ()
) -> Statements:
    """The values in checked answers, before any missing pair is filled."""
    position = {label: i for i, label in enumerate(alternatives)}
    n = len(position)
    unoffered = np.zeros((len(answers), n), bool)
    try:
        for row, answer in enumerate(answers):
            if "among" in answer and len(answer["among"]) < n:
                unoffered[row] = True
                unoffered[row, [position[label] for label in answer["among"]]] = False
        utilities = np.array([_utilities(answer, position) for answer in answers]).reshape(-1, n)
        listed = np.full((len(answers), n * (n - 1) // 2), np.nan)
        implied, two_ways = listed.copy(), np.zeros(len(answers), bool)
        _list_pairs(answers, "implied", position, implied)
        ratings = _ratings(answers, position, [each["name"] for each in criteria])
        for field in ("pairs", "ratios", "new"):
            two_ways[_list_pairs(answers, field, position, listed)] = True
    except KeyError as error:
        raise InputError(
            "an answer names %(name)s, which is not an alternative", name=shown(error.args[0])
        ) from None
    if criteria:
        rated = weighted(ratings, np.array([each["weight"] for each in criteria]))
        utilities = np.where(np.isnan(rated), utilities, rated)
    utilities[unoffered] = np.nan
    ranked = np.array(["ranking" in answer for answer in answers], bool)
    return Statements(utilities, listed, implied, ratings, ranked, unoffered, two_ways)


def weighted(ratings: Floats, weights: Floats) -> Floats:
    """(..., n) each alternative's weighted mean over the criteria on which it was rated."""
    total = weights @ ~np.isnan(ratings)
    return weights @ np.nan_to_num(ratings) / np.where(total > 0, total, np.nan)


def _ratings(answers: Sequence[Answer], position: dict[str, int], names: list[str]) -> Floats:
    ratings = np.full((len(answers), len(names), len(position)), np.nan)
    for row, answer in enumerate(answers):
        for name, scores in answer.get("criteria", {}).items():
            check_criterion(name, names)
            ratings[row, names.index(name)] = _scaled(scores, answer["scale"], position)
    return ratings


def _scaled(given: dict[str, float], scale: list[float], position: dict[str, int]) -> list[float]:
    row, (low, high) = [np.nan] * len(position), scale
    for label, score in given.items():
        row[position[label]] = (score - low) / (high - low)
    return row


def _utilities(answer: Answer, position: dict[str, int]) -> list[float]:
    n = len(position)
    if answer.get("scores"):
        return _scaled(answer["scores"], answer["scale"], position)
    offered = len(answer.get("among", position))
    if not answer.get("ranking") or offered < 2:
        return [np.nan] * n
    ranks = {}
    above = 0
    for place in tiers(answer["ranking"]):
        for label in place:
            ranks[position[label]] = above + (len(place) + 1) / 2
        above += len(place)
    last = (above + 1 + offered) / 2
    return [ranks.get(i, last) / (1 - offered) for i in range(n)]


def _list_pairs(
    answers: Sequence[Answer], field: str, position: dict[str, int], listed: Floats
) -> Ints:
    """Write one field's pairs into `listed`, and return the rows whose two directions disagree."""
    lists = [answer.get(field, ()) for answer in answers]
    if not any(lists):
        return np.empty(0, np.intp)
    rows = np.repeat(np.arange(len(lists)), [len(items) for items in lists])
    a, b = (
        np.array([position[item[side]] for items in lists for item in items]) for side in (0, 1)
    )
    values = np.array([item[2] for items in lists for item in items], float)
    if field == "ratios":
        values = np.clip(0.5 * (1 + np.log(values) / np.log(9)), 0, 1)
    values = np.where(a < b, values, 1 - values)
    cells = rows * listed.shape[1] + pair_positions(len(position))[a, b]
    means = np.bincount(cells, values)[cells] / np.bincount(cells)[cells]
    listed.flat[cells] = means
    return rows[np.abs(values - means) > TOLERANCE]


def residuals(values: Floats, given: Bools) -> Floats:
    """(m, q) how far each given value lies from the fit to all of them; 0 where none is given."""
    return np.where(given, values - from_utilities(fit(values, given)), 0)


def consistency(values: Floats, given: Bools) -> Floats:
    """(m,) 1 less the root mean square residual over the given pairs."""
    squares = (residuals(values, given) ** 2).sum(axis=1)
    return 1 - np.sqrt(squares / np.maximum(given.sum(axis=1), 1))


def contradictions(answer: Answer, alternatives: Sequence[str]) -> list[tuple[str, str]]:
    """An answer's least consistent pairs, worst first; empty where it hangs together.

    A pair counts if it lies on a circle of preferences, or far from the fit to the others.
    """
    values = read_answers([answer], alternatives).stated()
    misfit = np.abs(residuals(values, ~np.isnan(values)))[0]
    first, second = pairs(len(alternatives))
    beats = _connected(as_matrix(values[0]) > 0.5 + TOLERANCE)
    circular = (beats & beats.T)[first, second] & (np.abs(values[0] - 0.5) > TOLERANCE)
    suspects = np.flatnonzero(circular | (misfit > _LARGE_RESIDUAL + TOLERANCE))
    worst = suspects[np.argsort(-misfit[suspects].round(9), kind="stable")]
    return [
        (alternatives[first[p]], alternatives[second[p]]) for p in worst[:_CONTRADICTIONS_SHOWN]
    ]
