"""Where scores decide: changes of side that advice did not ask for.

Backing ignores what changes in a round with advice, so that advice cannot make agreement. On its
own, that would also hide experts who used that round to turn against the leader.
"""

import numpy as np

from decisions.method.attendance import Attendance, carry
from decisions.method.opinions import alternatives_in, incidence, sign, touching
from decisions.method.panel import RoundInput
from decisions.method.result import Bools, Floats, RoundResult


def turns(
    previous: RoundResult | None, given: RoundInput, present: Attendance, tapped: Bools
) -> Bools:
    """(m, q) where an expert has left the side of their free answer, of their own accord.

    A turn lasts while they stay on the new side. Whoever `tapped` a share of the advice chose none.
    """
    turned = np.zeros(present.opinions.shape, bool)
    if previous is None:
        return turned
    by_hand = present.advised & present.answered & ~tapped
    rows = (by_hand | previous.turned[present.was].any(axis=1)) & (present.was >= 0)
    was = present.was[rows]
    old, advice, earlier = (
        carry(values, previous.alternatives, given.alternatives)
        for values in (
            previous.opinions[was],
            previous.advice.values[was],
            np.where(previous.turned[was], 0.5, np.nan),
        )
    )
    now, before, asked, free = (
        sign(values - 0.5) for values in (present.opinions[rows], old, advice, present.free[rows])
    )
    chosen = np.where(now == before, ~np.isnan(earlier), by_hand[rows, None] & (now != asked))
    turned[rows] = chosen & (now != 0) & (now != free) & ~touching(present.unseen[rows])
    return turned


def against(leaders: tuple[int, ...], turned: Bools, opinions: Floats) -> Bools:
    """(m, q) the turns that put another alternative before a leader."""
    way = incidence(alternatives_in(opinions))[:, list(leaders)].sum(axis=1)
    return turned & ((opinions - 0.5) * way < 0)
