"""The verdict: who leads, how many back them, and what the meeting should do next."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

from decisions.contracts.choose.analysis import RoundKind, Verdict, WhyDecide
from decisions.method.consensus import under
from decisions.method.ordering import Pair, Place, Tally, contests, line, order
from decisions.method.result import Outcome
from decisions.method.settings import Settings

_FOCUS_PAIRS = 3


@dataclass(frozen=True)
class Circumstances:
    """What a verdict depends on besides the opinions."""

    thresholds_hold: bool
    took_part: int
    quorate: bool = True
    played: int = 1
    asked: frozenset[frozenset[int]] = frozenset()
    """The disputed pairs that this round set out to settle."""
    news: bool = False
    """An alternative that nobody has judged yet may still settle them."""
    has_advice: Callable[[], bool] = bool
    """Where heads decide. It is worked out only if the backing falls short."""
    held_unpenalised: bool = True
    """Whether the thresholds would hold without this round's penalties."""
    unpenalised: Tally | None = None
    """Without this round's penalties, where there were any."""


def leaders(outcome: Outcome, settings: Settings) -> Place:
    """The winners so far. They are fewer than wanted where others are tied across the line."""
    return line(outcome.ranking, settings.winners)[0]


def closest(outcome: Outcome, settings: Settings) -> list[Pair]:
    """The pairs across the line with the closest first, or those of a tie across it."""
    above, tied = line(outcome.ranking, settings.winners)
    if tied:
        return list(combinations(tied, 2))
    return contests(above, outcome.scores, outcome.head_to_head)


def put_forward(outcome: Outcome, settings: Settings) -> Place:
    if outcome.recommended is None:
        return ()
    return leaders(outcome, settings) if settings.winners > 1 else (outcome.recommended,)


def conclude(tally: Tally, settings: Settings, at: Circumstances) -> Outcome:
    threshold, shares = settings.backing_threshold, tally.backing
    places = tuple(order(tally, settings))
    above, tied = line(places, settings.winners)
    rival = backing = recommended = None
    if tied:
        focus = nearest = list(combinations(tied, 2))
    else:
        across = contests(above, tally.score, shares)
        nearest, rival, backing = across[:1], across[0][1], float(shares[across[0]])
        focus = [pair for pair in across[:_FOCUS_PAIRS] if under(shares[pair], threshold)]
        outvoted = threshold > 0 and under(backing, 0.5) and not settings.by_heads
        recommended = rival if outvoted else above[0]

    verdict: Verdict
    next_round: RoundKind
    # With backing turned off, only the thresholds are left to decide.
    waits = not at.thresholds_hold and not (settings.by_heads and threshold > 0)
    if waits and not settings.by_heads:
        verdict, next_round, focus = "open", "revision", []
    elif focus or waits:
        advised = settings.by_heads and at.has_advice()
        verdict, next_round = ("open", "revision") if advised else ("split", "focus")
        focus = focus or nearest * (not advised)
    else:
        verdict, next_round = "agreed" if at.quorate else "open", "extra"

    decide: WhyDecide | None = None
    if verdict == "agreed":
        decide = "agreed"
    elif focus and at.quorate and not at.news and not at.asked.isdisjoint(map(frozenset, nearest)):
        decide = "deadlock"
    elif at.played >= settings.max_rounds:
        decide = "max_rounds"

    return Outcome(
        verdict=verdict,
        scores=tally.score,
        ranking=places,
        head_to_head=shares,
        support=tally.support if settings.by_heads else None,
        leader=places[0][0] if len(places[0]) == 1 else None,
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
        and set(line(order(at.unpenalised, settings), settings.winners)[0]) != set(above),
    )
