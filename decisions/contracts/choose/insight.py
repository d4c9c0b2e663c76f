"""How firm a result is, and what else the answers show. Clusters count from 0."""

from typing import NotRequired

from typing_extensions import TypedDict

from decisions.contracts.choose.criteria import TippingPoint

Point = list[float]


class Likeness(TypedDict):
    """One ranking against another, by the WS coefficient."""

    ws: float
    label: str
    leader_changes: bool


class OtherRanking(Likeness):
    ranking: list[list[str]]


class Resampling(TypedDict):
    """Each option's chance of being a leader in a panel drawn from this one."""

    draws: int
    chances: dict[str, float]
    accept: list[str]
    defer: list[str]
    reject: list[str]


class FewestChanges(TypedDict):
    """How few experts could end the lead."""

    experts: int
    of: int
    towards: str
    then_first: list[str]


class DividingPair(TypedDict):
    pair: list[str]
    shares: list[float]


class Camp(TypedDict):
    size: int
    favourite: list[str]
    could_live_with: list[str]


class CommonGround(TypedDict):
    alternatives: list[str]
    lowest_score: float
    suits_every_camp: bool


class Similarity(TypedDict):
    """To the group's ranking."""

    clusters: list[Likeness]
    experts: dict[str, float]


class RoundChange(TypedDict):
    """What changed since the round before."""

    round: int
    ws: float | None
    label: str | None
    leader_changes: bool
    movement: float | None
    consensus_change: float
    backing_change: float | None


class Stability(TypedDict):
    rounds: list[RoundChange]
    unlikely_to_help: bool
    """Said of another round."""


class MapAxis(TypedDict):
    """The options favoured at each end, and its share of all differences."""

    low: str | None
    high: str | None
    share: float


class MapRound(TypedDict):
    round: int
    points: list[Point | None]
    centres: list[Point | None]
    group: Point


class OpinionMap(TypedDict):
    axes: list[MapAxis]
    experts: list[str]
    """An even sample, of `of` in all."""
    clusters: list[int]
    of: int
    rounds: list[MapRound]


class TrustNode(TypedDict):
    clusters: list[int]
    size: int


TrustLink = TypedDict("TrustLink", {"from": int, "to": int, "statements": int, "trust": float})


class TrustBridge(TypedDict):
    between: list[int]
    experts: int


class TrustNetwork(TypedDict):
    """Links and bridges name nodes by position."""

    statements: int
    nodes: list[TrustNode]
    links: list[TrustLink]
    bridges: list[TrustBridge]


class Sensitivity(TypedDict):
    """To the weights of the criteria."""

    tipping_points: list[TippingPoint]
    """The smallest change comes first. A criterion that cannot change the winners has none."""
    equal_weights: OtherRanking
    alone: dict[str, OtherRanking]
    """With all the weight on one criterion."""


class InsightFigures(TypedDict):
    round: int
    other_rankings: dict[str, OtherRanking]
    resampling: Resampling
    fewest_changes: FewestChanges | None
    dividing_pairs: list[DividingPair]
    camps: list[Camp]
    common_ground: CommonGround | None
    similarity: Similarity
    stability: Stability
    map: OpinionMap
    trust_network: TrustNetwork
    sensitivity: NotRequired[Sensitivity]


class Insight(InsightFigures):
    sentences: list[str]
