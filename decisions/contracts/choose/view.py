"""What choosing adds to the states, the roster and the flags."""

from typing_extensions import TypedDict

from decisions.contracts.choose.analysis import Conduct, Findings, GroupJudgement
from decisions.contracts.choose.answer import ChooseAnswer, Preference
from decisions.contracts.choose.criteria import CriteriaTable, Criterion, RoomCriteria
from decisions.contracts.question import AnyFlag, AnyRound, AnySeat, Flagged

# How far the row is preferred to the column. Null for a pair that has not been judged.
Matrix = list[list[float | None]]


class ChooseResult(Findings):
    headline: str
    explanation: list[str]
    what_next: str
    winners: int
    by_heads: bool
    """Whether `verdict_from` is `heads`."""
    groups: dict[str, GroupJudgement]
    """Those that are large enough to show."""
    differing: list[str]
    """A sentence for each of those that differs from the room."""
    criteria: RoomCriteria | None
    experts: int
    consensus: float
    consensus_if_followed: float
    group_threshold: float
    cluster_threshold: float
    backing_threshold: float
    camps: list[int]
    """The sizes of the clusters that are large enough to show."""


class Judging(TypedDict):
    """What an answer to advice will be judged by, so that an expert can be told beforehand."""

    by_heads: bool
    refusal_threshold: float
    altruism: bool
    recovery: bool
    penalties: bool


class ChooseAsking(TypedDict):
    focus: list[list[str]]
    """The disputed pairs, which this round asks freely and on which nobody is judged."""
    criteria: list[Criterion]
    scale: list[int]
    """On which any criteria are rated."""
    winners: int
    judging: Judging


class ChooseRound(AnyRound, ChooseAsking):
    pass


class OwnCluster(TypedDict):
    size: int
    opinion: Matrix
    consensus: float
    consensus_if_followed: float


class Judged(TypedDict):
    flags: list[str]
    altruism: float
    factor: float


class Limits(TypedDict):
    """With these, a phone that has no signal can still say what an answer will mean."""

    lowest: float
    recovery: float
    covering_trust: float
    slight_shortfall: float
    least_lean: float
    slip: float


class OwnStanding(TypedDict):
    value: float
    before: float
    waived: bool
    judged: Judged | None
    covered: int
    """How many colleagues this expert covered for."""
    unseen: list[str]
    """Options that this expert has yet to judge."""
    limits: Limits


class Position(TypedDict):
    opinion: Matrix | None
    cluster: OwnCluster | None
    """Null where it, or the rest of the room, is too small to show."""
    advice: list[Preference]
    """Each [a, b, p] to move to."""
    standing: OwnStanding | None
    ratings: dict[str, list[float | None]] | None
    """Its latest on each criterion, in the order of the alternatives."""


class ChooseSeat(AnySeat, Position):
    answer: ChooseAnswer | None
    """Its own, in this round."""
    contradictions: list[tuple[str, str]]
    unjudged: list[str]
    """Options that were added after this expert gave their view."""


class ChooseSeats(TypedDict):
    group: Matrix | None
    """The median opinion where heads decide, and otherwise the weighted mean."""


class SomeExperts(TypedDict):
    count: int
    names: list[str]
    """The first few."""


class ChooseConsole(TypedDict):
    flagged: int
    advised: SomeExperts
    """Those who answered advice in the latest result's round."""
    to_advise: SomeExperts
    """Those for whom that result has advice, which a revision round gives them."""
    notes: list[str]
    groups: dict[str, GroupJudgement]
    """Every group, however small."""
    differing: list[str]
    criteria: CriteriaTable | None


class ChooseStanding(TypedDict):
    standing: float
    weight: float
    cluster: int
    """From 1."""
    consensus: float


class ReadOut(TypedDict):
    """To read out to an expert who has no phone."""

    preferences: Matrix | None
    advice: list[Preference]


class Evidence(TypedDict):
    pair: list[str]
    before: float
    advised: float | None
    after: float


class ChooseEvidence(AnyFlag, Conduct):
    flags: list[str]
    standing: float
    covered_by: list[str]
    """The few who gave most, of `covering` in all."""
    covering: int
    evidence: list[Evidence]


class ChooseFlag(Flagged, ChooseEvidence):
    pass
