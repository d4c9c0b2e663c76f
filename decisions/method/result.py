"""What comes out of the method: every intermediate of one round, and all that the next needs.

Shapes: m experts, n alternatives, k clusters, and q = n(n - 1)/2 pairs i < j in the order of
`numpy.triu_indices(n, 1)`. A value over 0.5 favours i. Labels stand only in `alternatives` and
`experts` (and a note's `experts`); everything else refers to them by position.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from decisions.contracts.choose.analysis import Note, RoundKind, Verdict, WhyDecide
from decisions.method.settings import Settings

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]


@dataclass(frozen=True)
class Clustering:
    labels: Ints
    """(m,) each expert's cluster, from 0; none is empty."""
    broken_must: Ints
    """(b, 2) must-linked experts who are apart."""
    broken_cannot: Ints
    """(b, 2) cannot-linked experts who are together."""
    bridges: Bools
    """(m,) experts whom a three-way clustering deferred."""
    sse_curve: Floats
    """The sum of squared errors for k = 1, 2, ...; empty unless the elbow chose k."""
    broken_count: int
    """How many links are broken. Past `limits.LISTED_LINKS` that is more than are listed."""


@dataclass(frozen=True)
class Consensus:
    cluster_weights: Floats
    """(k,) mu."""
    cluster_opinions: Floats
    """(k, q) P_k."""
    collective: Floats
    """(q,) P."""
    experts: Floats
    """(m,)"""
    clusters: Floats
    """(k,)"""
    group: float


@dataclass(frozen=True)
class Tested:
    """The consensus that the thresholds were tested on."""

    left_out: Bools
    """(m,) got advice and did not answer. With none, the figures are the whole panel's."""
    clusters: Floats
    """(k,) NaN for a cluster whose members are all left out."""
    group: float


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    scores: Floats
    """(n,)"""
    ranking: tuple[tuple[int, ...], ...]
    """Best first; alternatives in one tuple are tied."""
    head_to_head: Floats
    """(n, n) the row's backing against the column, from free answers."""
    leader: int | None
    """Alone in first place."""
    rival: int | None
    backing: float | None
    recommended: int | None
    """What is put forward when the decision is asked for; None in a tie."""
    thresholds_hold: bool
    took_part: int
    quorate: bool
    next_round: RoundKind
    focus: tuple[tuple[int, int], ...]
    """The disputed pairs, which the next round would ask. The closest comes first."""
    decide: WhyDecide | None
    """Why the decision should be asked for now."""
    penalties_carried: bool
    """Without this round's penalties the thresholds would not hold."""
    penalties_changed_leader: bool
    support: Floats | None = None
    """(n, n) as `head_to_head`, by weight. It orders the alternatives where heads decide."""


@dataclass(frozen=True)
class Advice:
    values: Floats
    """(m, q) advised values for the next round; NaN where nothing is asked."""
    clusters_if_followed: Floats
    """(k,) each cluster's consensus if everyone followed in full."""
    group_if_followed: float


@dataclass(frozen=True)
class Conduct:
    """How experts met the last round's advice. Arrays are (m,); the unjudged have factor 1."""

    judged: Bools
    refusal: Floats
    drift: Floats
    sinking: Floats
    flags: Bools
    """(m, 3) refusal, drift, sinking."""
    asked: Floats
    shortfall: Floats
    altruism: Floats
    factor: Floats
    cover: Floats
    """(c, 3) rows of giver, receiver and the surplus given."""


@dataclass(frozen=True)
class Ledger:
    """What is remembered of all e experts who ever had an opinion, over the r rounds played."""

    experts: tuple[str, ...]
    shares: Floats
    """(e,) the starting weight, as a multiple of an equal share."""
    factors: Floats
    """(e, r) each round's penalty factor; 1 where there was none, or it was waived."""
    recovered: Bools
    """(e, r) the round gave standing back."""


@dataclass(frozen=True)
class RoundResult:
    number: int
    played: int
    """How many rounds count so far, this one included."""
    kind: RoundKind
    alternatives: tuple[str, ...]
    experts: tuple[str, ...]
    """Those who have an opinion."""
    settings: Settings
    seats: int | None
    opinions: Floats
    """(m, q) complete."""
    given: Bools
    """(m, q) False where the value was filled in from the expert's other answers."""
    free: Floats
    """(m, q) the opinions without what changed under advice; backing counts these."""
    answered: Bools
    """(m,) in this round."""
    starting_weights: Floats
    """(m,)"""
    standing: Floats
    """(m,)"""
    weights: Floats
    """(m,) after this round's penalties; they sum to 1."""
    clustering: Clustering
    consensus: Consensus
    conduct: Conduct
    outcome: Outcome
    advice: Advice
    notes: tuple[Note, ...]
    unseen: Bools
    """(m, n) added since the expert's answer and not yet judged: "equal" for them in backing."""
    took_part: Bools
    """(m,) counts towards the quorum."""
    tested: Tested
    settled: bool
    """With a quorum, the thresholds have held or proved out of reach, so no more advice is due."""
    ledger: Ledger
    links_key: str
    """A digest of the trust and rules behind the broken links, to tell when they need relisting."""
    turned: Bools
    """(m, q) the expert changed sides in a round with advice, which had not asked them to."""
    ratings: Floats = field(default_factory=lambda: np.empty((0, 0, 0)))
    """(m, c, n) on each criterion, from 0 to 1; NaN where there is none."""
    groups: tuple[str, ...] = ()
    """(m,) each expert's; empty where nobody has one."""
    group_sizes: tuple[dict[str, int], ...] = ()
    """In each round so far that had groups, with those who have none under ""."""
