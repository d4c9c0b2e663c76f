"""What counts of heads say of each of n items, on a scale of p points."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from decisions.method.opinions import TOLERANCE
from decisions.method.rating.settings import RatingSettings
from decisions.method.result import Bools, Floats, Ints

Ratings = NDArray[np.int8]
"""(m, n) each rating's place on the scale from 0, or one of these two."""
CANNOT_JUDGE, UNANSWERED = -1, -2

VERDICTS = "divided", "undecided", "accepted", "rejected"
"""In the order of their need for attention."""
SETTLED = "accepted", "rejected"


@dataclass(frozen=True)
class Tally:
    """Figures are NaN for an item that nobody rated."""

    counts: Ints
    """(n, p)"""
    cannot_judge: Ints
    median: Floats
    quartiles: Floats
    """(n, 2)"""
    high: Floats
    """The share at that end."""
    low: Floats
    ipr: Floats
    ipras: Floats
    quorate: Bools
    verdicts: list[str]

    @property
    def rated(self) -> Ints:
        return np.asarray(self.counts.sum(axis=1))


def percentile(counts: Ints, share: float) -> Floats:
    """(n,) as a place on the scale, interpolated linearly between the two nearest ratings."""
    up_to, rated = counts.cumsum(axis=1), counts.sum(axis=1)
    rank = share * (rated - 1)
    below, above = ((up_to <= at[:, None]).sum(axis=1) for at in (np.floor(rank), np.ceil(rank)))
    return np.where(rated > 0, np.round(below + (above - below) * (rank % 1), 9), np.nan)


def ipras(thirtieth: Floats, seventieth: Floats) -> Floats:
    """RAND/UCLA's interpercentile range adjusted for symmetry (Fitch and others, 2001)."""
    return 2.35 + 1.5 * np.abs(5 - (thirtieth + seventieth) / 2)


def count(ratings: Ratings, points: int) -> tuple[Ints, Ints]:
    """(n, p) how many gave each rating, and (n,) how many could not judge."""
    items, width = ratings.shape[1], points - UNANSWERED
    cells = (ratings + (np.arange(items) * width - UNANSWERED)).ravel()
    table = np.bincount(cells, minlength=items * width).reshape(items, width)
    return table[:, -UNANSWERED:], table[:, CANNOT_JUDGE - UNANSWERED]


def tally(ratings: Ratings, seats: Ints, settings: RatingSettings) -> Tally:
    """`seats` (n,) is how many could have rated each item."""
    lowest = settings.scale[0]
    counts, cannot_judge = count(ratings, len(settings.points))
    rated = counts.sum(axis=1)
    first, thirtieth, median, seventieth, third = (
        lowest + percentile(counts, share) for share in (0.25, 0.3, 0.5, 0.7, 0.75)
    )
    base = np.where(rated, rated + cannot_judge * (settings.cannot_judge == "counted"), np.nan)
    high = counts[:, settings.high - lowest :].sum(axis=1) / base
    low = counts[:, : settings.low - lowest + 1].sum(axis=1) / base
    spread, allowed = seventieth - thirtieth, ipras(thirtieth, seventieth)
    quorate = (rated > 0) & (rated >= settings.quorum * seats - TOLERANCE)
    tests = {"undecided": ~quorate}
    if settings.rule == "rand":
        tests["divided"] = spread > allowed + TOLERANCE
        tests["accepted"], tests["rejected"] = median >= 6.5, median < 3.5
    else:
        accepted, rejected = _carries(high, low, settings), _carries(low, high, settings)
        # Both hold only where a moderator has set the share at a half or less.
        tests["accepted"], tests["rejected"] = accepted & ~rejected, rejected & ~accepted
        tests["divided"] = np.minimum(high, low) >= 1 / 3 - TOLERANCE
    verdicts = np.select(list(tests.values()), list(tests), "undecided").tolist()
    quartiles = np.column_stack([first, third])
    return Tally(
        counts, cannot_judge, median, quartiles, high, low, spread, allowed, quorate, verdicts
    )


def _carries(own: Floats, other: Floats, settings: RatingSettings) -> Bools:
    unopposed = (other < settings.against - TOLERANCE) | (other == 0) | (len(settings.points) == 2)
    return (own >= settings.share - TOLERANCE) & unopposed


def overall(verdicts: list[str]) -> str:
    """A round's verdict, in the words that every kind of question uses."""
    if "divided" in verdicts:
        return "split"
    return "open" if "undecided" in verdicts else "agreed"
