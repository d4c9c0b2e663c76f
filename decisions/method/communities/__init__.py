"""Three-way community detection, DB-TWD and LSI-TWD, on networks and on a meeting's experts.

`granules` and `three_way` are the source's steps, `refinement` is ours, and `detection` runs them.
"""

from decisions.method.communities.detection import (
    METHODS,
    Communities,
    communities_of_edges,
    find_communities,
)
from decisions.method.communities.experts import cluster_experts

__all__ = ["METHODS", "Communities", "cluster_experts", "communities_of_edges", "find_communities"]
