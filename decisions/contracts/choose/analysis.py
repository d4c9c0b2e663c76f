"""The analysis, as `lsgdm analyse --json` and the record give it. Clusters count from 0."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from decisions.contracts.choose.criteria import CriteriaTable
from decisions.contracts.choose.insight import Insight
from decisions.contracts.question import Settings

Verdict = Literal["open", "split", "agreed"]
# `extra` collects more answers with no advice: after agreement, or when too few took part.
RoundKind = Literal["first", "revision", "focus", "fresh", "extra"]
WhyDecide = Literal["agreed", "deadlock", "max_rounds"]
ByExpert = dict[str, float]
Code = Literal[
    "two_ways",
    "no_opinion",
    "trust_in_strangers",
    "few_communities",
    "few_opinions",
    "broken_links",
    "groundwork_waits",
    "turned",
]


class Note(TypedDict):
    """What the method remarks on, as a code and its values."""

    code: Code
    count: NotRequired[int]
    experts: NotRequired[list[str]]
    """The first few of `count`."""
    wanted: NotRequired[int]
    setting: NotRequired[str]


class Levels(TypedDict):
    """Consensus between the clusters, and within each."""

    group: float
    clusters: list[float]


class AllLevels(Levels):
    experts: NotRequired[ByExpert]


class Tested(TypedDict):
    """The consensus that the thresholds were tested on."""

    group: float
    clusters: list[float | None]
    left_out: int


class ExpertCounts(TypedDict):
    experts: int
    answered: int
    advised: int
    flagged: int
    penalised: int
    yet_to_judge: int
    broken_links: int


class Conduct(TypedDict):
    """How an expert met their advice."""

    refusal: float
    drift: float
    sinking: float
    altruism: float
    factor: float
    """What their weight was multiplied by."""
    asked: float
    shortfall: float


class Duel(TypedDict):
    """Two options, and how many experts prefer each."""

    pair: list[str]
    heads: list[int]
    undecided: int


class Judgement(TypedDict):
    """What the room, or one group, makes of the options."""

    verdict: Verdict
    leaders: list[str]
    """The first `winners` of the ranking; fewer where others are tied for the last place."""
    leader: str | None
    """Alone in first place."""
    rival: str | None
    backing: float | None
    """The lowest of a leader against any other option, which is the rival."""
    duels: list[Duel]
    """Each option's closest across the line, a leader first. The first gives `backing`."""
    recommended: str | list[str] | None
    """What is put forward: a list for several winners, and null in a tie."""
    ranking: list[list[str]]
    """Best first; the options in one list are tied."""
    scores: dict[str, float]


class GroupJudgement(Judgement):
    size: int
    differs: Duel | None
    """Where most of it prefers another option, which comes first here, to one of the leaders."""


class Findings(Judgement):
    """What a round found, as the whole room is told it."""

    round: int
    kind: RoundKind
    seats: int | None
    took_part: int
    quorate: bool
    next_round: RoundKind
    decide: WhyDecide | None
    """Why the decision should be asked for now."""


class RoundSummary(Findings):
    """A round without anything about a single expert."""

    played: int
    """How many rounds count so far."""
    alternatives: list[str]
    settings: Settings
    collective: list[list[float]]
    head_to_head: list[list[float]]
    """The row's backing against the column."""
    support: list[list[float]] | None
    """The same by weight, where heads decide."""
    groups: dict[str, GroupJudgement]
    criteria: CriteriaTable | None
    consensus: AllLevels
    tested: Tested
    if_followed: Levels
    cluster_sizes: list[int]
    cluster_weights: list[float]
    thresholds_hold: bool
    focus: list[list[str]]
    """The disputed pairs, which the next round would ask."""
    penalties_carried: bool
    """Without this round's penalties the thresholds would not hold."""
    penalties_changed_leader: bool
    counts: ExpertCounts


class RoundOverview(RoundSummary):
    """As much of a round as its charts draw."""

    weights: ByExpert
    starting_weights: ByExpert
    standing: ByExpert
    clusters: list[list[str]]


class WholeRound(RoundOverview):
    consistency: ByExpert
    answered: list[str]
    left_out: list[str]
    bridges: list[str]
    sse_curve: list[float]
    broken_links: list[list[str]]
    """Two experts, then `must` or `cannot`."""
    advice: dict[str, list[list[str | float]]]
    """By expert, [a, b, p] for each pair on which they are advised."""
    conduct: dict[str, Conduct]
    flags: dict[str, list[str]]
    cover: list[list[str | float]]
    """Who covered, for whom, and by how much."""
    noted: list[Note]
    notes: list[str]
    """`noted`, in words."""


class ChooseAnalysis(TypedDict):
    method_version: int
    alternatives: list[str]
    experts: list[str]
    notes: list[str]
    rounds: list[WholeRound]
    insight: NotRequired[Insight]
