"""The clustering and the penalties, compared with their alternatives."""

from typing_extensions import TypedDict

from decisions.contracts.charts import Charts


class ErrorCurve(TypedDict):
    curve: list[float]
    elbow: int
    used: int


class LinkCounts(TypedDict):
    """How many links of each sort each threshold would make."""

    thresholds: list[float]
    cannot: list[int]
    must: list[int]
    cannot_link: float
    must_link: float


class JudgedClustering(TypedDict):
    sizes: list[int]
    trust: float | None
    broken_links: int
    cluster_consensus: float
    group_consensus: float
    change: float
    pairs_advised: int
    experts_advised: int


class AltruismEffect(TypedDict):
    """The flagged experts' weights: `starting`, `with` altruism and `without`."""

    round: int
    flagged: int
    spared: int
    total: dict[str, float]
    experts: dict[str, dict[str, float]]


class Comparisons(TypedDict):
    sentences: list[str]
    round: int
    sse: ErrorCurve
    links: LinkCounts
    clusterings: dict[str, JudgedClustering]
    altruism: list[AltruismEffect]


class ChooseDiagnostics(TypedDict):
    diagnostics: Comparisons
    charts: Charts
