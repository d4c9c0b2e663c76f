"""The verdict: who leads, how many back them, and what the meeting should do next."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from decisions.contracts.choose.analysis import RoundKind, Verdict, WhyDecide
from decisions.method.consensus import under
from decisions.method.opinions import TOLERANCE, as_matrix, scores, sign
from decisions.method.result import Floats, Outcome
from decisions.method.settings import Settings

_FOCUS_PAIRS = 3


@dataclass(frozen=True)
class Circumstances:
    """What a verdict depends on besides the opinions."""

    thresholds_hold: bool
    took_part: int
    quorate: bool = True
    played: int = 1
    disputed: frozenset[int] = frozenset()
    """The alternatives that this round, if it was a focus round, set out to settle."""
    held_unpenalised: bool = True
    """Whether the thresholds would hold without this round's penalties."""
    unpenalised: Floats | None = None
    """(q,) the collective opinion without this round's penalties, where there were any."""


def head_to_head(free: Floats) -> Floats:
    """(n, n) the share of experts who favour the row over the column; "equal" counts half."""
    return as_matrix(0.5 + sign(free - 0.5).mean(axis=0) / 2)


def rank(values: Floats, among: list[int]) -> list[tuple[int, ...]]:
    """The alternatives `among`, highest value first, with equal values sharing a place."""
    places: list[list[int]] = []
    for i in sorted(among, key=lambda i: -values[i]):
        if places and values[places[-1][0]] - values[i] <= TOLERANCE:
            places[-1].append(i)
        else:
            places.append([i])
    return [tuple(sorted(place)) for place in places]


def ranking(score: Floats, backing: Floats, threshold: float) -> tuple[tuple[int, ...], ...]:
    """By score, except that an alternative with the backing against every other goes first."""
    n = len(score)
    backed = []
    if threshold > 0.5 + TOLERANCE:
        enough = ~under(backing, threshold) | np.eye(n, dtype=bool)
        backed = np.flatnonzero(enough.all(axis=1)).tolist()
    return (*rank(score, backed), *rank(score, [i for i in range(n) if i not in backed]))


def opponents(leader: int, score: Floats, backing: Floats) -> list[int]:
    """The other alternatives, from the one against which the leader has least backing."""
    others = [i for i in range(len(score)) if i != leader]
    # Where backing and score are both level, the wider support decides before position does.
    support = backing.sum(axis=1)
    return [
        i
        for level in rank(-backing[leader], others)
        for place in rank(score, list(level))
        for tied in rank(support, list(place))
        for i in tied
    ]


def in_dispute(outcome: Outcome) -> frozenset[int]:
    """The leader and its rival, or the alternatives tied at the top."""
    if outcome.leader is None or outcome.rival is None:
        return frozenset(outcome.ranking[0])
    return frozenset((outcome.leader, outcome.rival))


def conclude(collective: Floats, free: Floats, settings: Settings, at: Circumstances) -> Outcome:
    """A round's outcome, from the collective opinion (q,) and the free answers (m, q)."""
    threshold = settings.backing_threshold
    score, shares = scores(collective), head_to_head(free)
    places = ranking(score, shares, threshold)
    leader = _leader(places)
    rival = backing = recommended = None
    if leader is None:
        focus = list(combinations(places[0], 2))
    else:
        against = opponents(leader, score, shares)
        rival = against[0]
        backing = float(shares[leader, rival])
        recommended = rival if threshold > 0 and under(backing, 0.5) else leader
        focus = [(leader, i) for i in against[:_FOCUS_PAIRS] if under(shares[leader, i], threshold)]

    verdict: Verdict
    next_round: RoundKind
    if not at.thresholds_hold:
        verdict, next_round, focus = "open", "revision", []
    elif focus:
        verdict, next_round = "split", "focus"
    else:
        verdict, next_round = "agreed" if at.quorate else "open", "extra"

    decide: WhyDecide | None = None
    disputed = set(places[0] if leader is None else (leader, rival))
    if verdict == "agreed":
        decide = "agreed"
    elif verdict == "split" and at.quorate and len(disputed & at.disputed) > 1:
        decide = "deadlock"
    elif at.played >= settings.max_rounds:
        decide = "max_rounds"

    return Outcome(
        verdict=verdict,
        scores=score,
        ranking=places,
        head_to_head=shares,
        leader=leader,
        rival=rival,
        backing=backing,
        recommended=recommended,
        thresholds_hold=at.thresholds_hold,
        took_part=at.took_part,
        quorate=at.quorate,
        next_round=next_round,
        focus=tuple(focus),
        decide=decide,
        penalties_carried=at.thresholds_hold and not at.held_unpenalised,
        penalties_changed_leader=at.unpenalised is not None
        and _leader(ranking(scores(at.unpenalised), shares, threshold)) != leader,
    )


def _leader(places: tuple[tuple[int, ...], ...]) -> int | None:
    return places[0][0] if len(places[0]) == 1 else None
