"""How alike two rankings are (Salabun and Urbaniak 2020, doi 10.1007/978-3-030-50417-5_47).

A ranking gives each of N items a rank; lower is better. `x` is the reference, of shape (N,), and
`y` holds the others, (b, N). The formulas need ranks from 1 to N with ties sharing their mean, so
every public function normalises what it is given.
"""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from decisions.method.errors import InputError
from decisions.method.result import Bools, Floats
from decisions.words import Message, later

# Where the paper's trapezoids for low, medium and high begin and end.
LOW_TO_MEDIUM = (0.234, 0.352)
MEDIUM_TO_HIGH = (0.689, 0.808)


@dataclass(frozen=True)
class Similarity:
    ws: float
    label: str
    """WS in a word: low, medium or high."""
    spearman: float
    kendall: float
    goodman_kruskal: float | None
    """None where no pair is ordered in both rankings."""
    weighted: float
    """The weighted rank correlation r_w."""
    blest: float
    same_leader: bool
    """From six items on, WS reads "high" even when the top two have swapped."""

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Similarities:
    """The figures of `Similarity` for b rankings, each (b,). Index it for one of them."""

    ws: Floats
    spearman: Floats
    kendall: Floats
    goodman_kruskal: "np.ma.MaskedArray"
    """Masked where undefined, so `tolist` gives None there."""
    weighted: Floats
    blest: Floats
    same_leader: Bools

    def __len__(self) -> int:
        return len(self.ws)

    def __getitem__(self, row: int) -> Similarity:
        figures = {name: values[[row]].tolist()[0] for name, values in vars(self).items()}
        return Similarity(label=ws_label(figures["ws"]), **figures)


def mean_ranks(values: Floats) -> Floats:
    """Ranks from 1 along the last axis, lowest value first, with ties sharing their mean."""
    size = values.shape[-1]
    order = np.argsort(values, axis=-1)
    ordered = np.take_along_axis(values, order, axis=-1)
    starts = np.ones(values.shape, dtype=bool)
    starts[..., 1:] = ordered[..., 1:] != ordered[..., :-1]
    first = np.flatnonzero(starts)
    tied = np.diff(first, append=starts.size)
    shared = np.repeat(first % size + (tied + 1) / 2, tied).reshape(values.shape)
    ranks = np.empty(values.shape)
    np.put_along_axis(ranks, order, shared, axis=-1)
    return ranks


def ws(reference: ArrayLike, rankings: ArrayLike) -> Floats:
    """(b,) the WS coefficient of each row of `rankings` against `reference`."""
    return _ws(*_normalised(reference, rankings))


def compare(reference: ArrayLike, ranking: ArrayLike) -> Similarity:
    """Every coefficient of one ranking against the reference. WS and Blest are asymmetric."""
    similarities = compare_many(reference, ranking)
    if len(similarities) != 1:
        raise InputError(
            "compare takes one ranking, not %(count)s; use compare_many", count=len(similarities)
        )
    return similarities[0]


def compare_many(reference: ArrayLike, rankings: ArrayLike) -> Similarities:
    """Every coefficient of each row of `rankings` against the reference."""
    x, y = _normalised(reference, rankings)
    n = float(len(x))
    squares = (x - y) ** 2
    net, ordered = _concordance(x, y)
    heights = (n - x + 1) + (n - y + 1)
    blest = 12 * y @ (n + 1 - x) ** 2 - n * (n + 1) ** 2 * (n + 2)
    return Similarities(
        ws=_ws(x, y),
        spearman=1 - 6 * squares.sum(axis=1) / (n * (n**2 - 1)),
        kendall=2 * net / (n * (n - 1)),
        goodman_kruskal=np.ma.masked_array(net / np.maximum(ordered, 1), ordered == 0),
        weighted=1 - 6 * (squares * heights).sum(axis=1) / (n**4 + n**3 - n**2 - n),
        blest=1 - blest / (n * (n + 1) ** 2 * (n - 1)),
        same_leader=same_leader(x, y),
    )


def same_leader(x: Floats, y: Floats) -> Bools:
    """(b,) whether exactly the same items are in first place."""
    return ((y == y.min(axis=1, keepdims=True)) == (x == x.min())).all(axis=1)


def ws_memberships(value: float) -> dict[str, float]:
    """How far a WS value is low, medium and high. The three sum to 1."""
    low = float(np.interp(value, LOW_TO_MEDIUM, (1, 0)))
    high = float(np.interp(value, MEDIUM_TO_HIGH, (0, 1)))
    return {"low": low, "medium": 1 - low - high, "high": high}


def ws_label(value: float) -> str:
    memberships = ws_memberships(value)
    return max(memberships, key=memberships.__getitem__)


def ws_weights(x: Floats) -> Floats:
    """What WS loses for each place by which an item has moved from its rank in `x`."""
    return 2.0**-x / np.maximum(x - 1, len(x) - x)


def _ws(x: Floats, y: Floats) -> Floats:
    return 1 - np.abs(y - x) @ ws_weights(x)


def _concordance(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Ns - Nd and Ns + Nd. One item at a time, since all pairs at once would need b N^2 numbers."""
    net, ordered = np.zeros(len(y)), np.zeros(len(y))
    for item in range(1, len(x)):
        theirs = np.sign(y[:, :item] - y[:, item, None])
        ours = np.sign(x[:item] - x[item])
        net += theirs @ ours
        ordered += np.abs(theirs) @ np.abs(ours)
    return net, ordered


def _normalised(reference: ArrayLike, rankings: ArrayLike) -> tuple[Floats, Floats]:
    x = _numbers(reference, later("the reference ranking"))
    y = np.atleast_2d(_numbers(rankings, later("the other ranking")))
    if x.ndim != 1:
        raise InputError(
            "the reference ranking must be one list of ranks, not of shape %(shape)s",
            shape=str(x.shape),
        )
    if y.ndim != 2:
        raise InputError(
            "the rankings must be a table with one in each row, not %(shape)s", shape=str(y.shape)
        )
    if len(x) < 2:
        raise InputError(
            "a ranking needs at least 2 items, and the reference has %(count)s", count=len(x)
        )
    if y.shape[1] != len(x):
        raise InputError(
            "the rankings differ in length: the reference has %(count)s items "
            "and the other %(other)s",
            count=len(x),
            other=y.shape[1],
        )
    # Sorting is several times cheaper than ranking, and shows whether there is anything to do.
    if (np.sort(y, axis=1) != np.arange(1.0, len(x) + 1)).any():
        y = mean_ranks(y)
    return mean_ranks(x), y


def _numbers(values: ArrayLike, which: Message) -> Floats:
    try:
        numbers = np.asarray(values, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise InputError("it must hold only numbers, in rows of equal length").at(which) from None
    if not np.isfinite(numbers).all():
        *row, item = np.argwhere(~np.isfinite(np.atleast_1d(numbers)))[0] + 1
        if row:
            raise InputError(
                "there is a missing or infinite rank at item %(item)d of row %(row)d",
                item=item,
                row=row[0],
            ).at(which)
        raise InputError("there is a missing or infinite rank at item %(item)d", item=item).at(
            which
        )
    return numbers
