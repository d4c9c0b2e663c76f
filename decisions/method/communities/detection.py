"""DB-TWD and LSI-TWD from end to end."""

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.sparse import csr_array

from decisions.method.communities import granules, refinement, three_way
from decisions.method.communities.network import (
    adjacency,
    compact,
    modularity,
    reordered,
    structural_order,
    without_loops,
)
from decisions.method.errors import InputError
from decisions.method.result import Ints
from decisions.words import shown

if TYPE_CHECKING:
    import networkx

METHODS = {"db-twd": granules.neighbourhoods, "lsi-twd": granules.local_groups}
# From this many edges on, a network gets the least effort: few layers, and one refinement.
_LARGE = 20_000


@dataclass(frozen=True)
class Communities:
    communities: tuple[tuple[Hashable, ...], ...]
    """Largest first. Every node is in exactly one; an isolated node is alone in its own."""
    bridges: tuple[Hashable, ...]
    """Nodes that belong to another community nearly as much as to their own."""
    modularity: float | None
    """None for a network with no edges."""

    def as_json(self) -> dict[str, Any]:
        return {
            "communities": [list(community) for community in self.communities],
            "bridges": list(self.bridges),
            "modularity": self.modularity,
        }


def find_communities(
    graph: "networkx.Graph",
    method: str = "lsi-twd",
    *,
    refine: bool = True,
    weight: str | None = "weight",
    seed: int = 0,
) -> Communities:
    """The communities of a NetworkX graph. Directions are ignored and parallel edges add up.

    `weight` names the edge attribute; an edge without it, or every edge with None, weighs 1.
    """
    if not hasattr(graph, "is_multigraph"):
        raise InputError(
            "the graph must be a NetworkX graph, not a %(type)s", type=type(graph).__name__
        )
    edges = graph.edges(data=weight, default=1) if weight else ((*e, 1) for e in graph.edges())
    return communities_of_edges(graph, edges, method, refine=refine, seed=seed)


def communities_of_edges(
    nodes: Iterable[Hashable],
    edges: Iterable[tuple[Hashable, Hashable, float]],
    method: str = "lsi-twd",
    *,
    refine: bool = True,
    seed: int = 0,
) -> Communities:
    """As `find_communities`, for nodes and the (node, node, weight) edges between them."""
    if method not in METHODS:
        raise InputError(
            "the method must be one of %(known)s, not %(value)s",
            known=list(METHODS),
            value=shown(method),
        )
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError("the seed must be a whole number from 0, not %(value)s", value=shown(seed))
    names = list(nodes)
    network = _network(names, edges)
    order = structural_order(network)
    labels = np.empty(len(names), dtype=np.intp)
    labels[order] = detect(reordered(network, order), method, seed, refine=refine)
    members: dict[int, list[Hashable]] = {}
    for name, label in zip(names, labels.tolist(), strict=True):
        members.setdefault(label, []).append(name)
    return Communities(
        communities=tuple(sorted(map(tuple, members.values()), key=len, reverse=True)),
        bridges=tuple(names[node] for node in np.flatnonzero(three_way.bridges(network, labels))),
        modularity=modularity(network, labels) if network.nnz else None,
    )


def detect(network: csr_array, method: str, seed: int, *, refine: bool = True) -> Ints:
    """Each node's community, numbered from 0."""
    labels = np.arange(network.shape[0])
    linked = np.flatnonzero(np.diff(without_loops(network).indptr))
    if len(linked):
        found = _detect_linked(reordered(network, linked), method, seed, refine)
        labels[linked] = len(labels) + found
    return compact(labels)


def _detect_linked(network: csr_array, method: str, seed: int, refine: bool) -> Ints:
    plain = without_loops(network)
    bulk = plain.nnz / 2 / _LARGE
    layers = granules.layers(METHODS[method](plain), pace=min(bulk, 0.8))
    scored: list[tuple[float, Ints]] = []
    for layer in layers:
        labels = three_way.divide(plain, layer)
        scored.append((round(modularity(network, labels), 12), labels))
        # Granules that have run together do not come apart again.
        if scored[-1][0] < max(quality for quality, _ in scored) - 0.1:
            break
    divisions = [labels for _, labels in sorted(scored, key=lambda layer: -layer[0])]
    if not refine:
        return divisions[0]
    rng = np.random.default_rng(seed)
    tries = int(np.clip(1 / bulk, 1, 6))
    refined = [refinement.refine(network, start, rng) for start in divisions[:tries]]
    return max(refined, key=lambda labels: round(modularity(network, labels), 12))


def _network(names: list[Hashable], edges: Iterable[tuple[Hashable, Hashable, float]]) -> csr_array:
    if not names:
        raise InputError("the network has no nodes")
    position = {name: at for at, name in enumerate(names)}
    source, target, weights = [], [], []
    for a, b, weight in edges:
        try:
            usable = 0 <= weight < math.inf
        except (TypeError, ValueError):
            usable = False
        if not usable:
            raise InputError(
                "the edge from %(a)s to %(b)s has weight %(weight)s; "
                "a weight must be a finite number from 0",
                a=shown(a),
                b=shown(b),
                weight=shown(weight),
            )
        source.append(position[a])
        target.append(position[b])
        weights.append(weight)
    # Modularity ignores the scale, and on this one no sum overflows and one tolerance fits all.
    scaled = np.array(weights, dtype=float) / (float(max(weights, default=0)) or 1)
    return adjacency(len(names), np.array(source, np.intp), np.array(target, np.intp), scaled)
