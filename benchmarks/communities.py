"""Three-way communities beside NetworkX's Louvain: speed, modularity and recovery.

`python -m benchmarks.communities [--seed N] [EDGES.csv ...]` prints the quality tables alone.
"""

import argparse
import time
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from pathlib import Path
from statistics import mean, median

import networkx as nx
import numpy as np
from sklearn.metrics import normalized_mutual_info_score

from benchmarks.rows import Row
from decisions.formats.edges import read_edges
from decisions.method.communities import METHODS, find_communities
from decisions.method.errors import InputError

Groups = list[set[Hashable]]

LOUVAIN = "NetworkX Louvain"
# Nodes, mixing and mean degree.
LFR = ((1000, 0.1, 12), (1000, 0.3, 12), (1000, 0.45, 12), (5000, 0.2, 15), (5000, 0.35, 15))
GRAPHS = 3


def measure(seed: int, files: list[Path]) -> list[Row]:
    """Of `files`, those with the columns source and target are used."""
    rows = [_speed(next(_lfr_graphs(seed, 5000, mixing, 15)), mixing) for mixing in (0.2, 0.35)]
    for name, figure, values in _qualities(seed, files):
        rows += [
            Row(
                f"Refined {method.upper()}, {name}",
                values[method],
                LOUVAIN,
                values[LOUVAIN],
                unit=figure,
                note=f"unrefined {values[f'{method} unrefined']:.4f}",
            )
            for method in METHODS
        ]
    return rows


def _speed(graph: nx.Graph, mixing: float) -> Row:
    def seconds(find: Callable[..., object], seed: int) -> float:
        start = time.process_time()
        find(graph, seed=seed)
        return time.process_time() - start

    ours, theirs = (
        median(seconds(find, seed) for seed in range(5))
        for find in (find_communities, nx.community.louvain_communities)
    )
    return Row(
        f"Refined LSI-TWD on 5000 nodes (LFR, mixing {mixing})",
        ours,
        LOUVAIN,
        theirs,
        note=f"CPU time, median of 5; {graph.size()} edges",
    )


def _qualities(seed: int, files: list[Path]) -> Iterator[tuple[str, str, dict[str, float]]]:
    """A network's name, the name of a figure, and that figure for each way of dividing it."""
    for path in files:
        try:
            network = read_edges(path.read_bytes())
        except InputError:
            continue
        graph: nx.Graph = nx.Graph()
        graph.add_weighted_edges_from(network.edges)
        runs = [_divisions(graph, seed + run) for run in range(11)]
        yield (
            path.name,
            "modularity",
            {
                way: median(nx.community.modularity(graph, run[way]) for run in runs)
                for way in runs[0]
            },
        )
    for nodes, mixing, degree in LFR:
        graphs = _lfr_graphs(seed, nodes, mixing, degree)
        trials = [(g, _divisions(g, seed)) for g, _ in zip(graphs, range(GRAPHS), strict=False)]
        for figure, score in (("modularity", nx.community.modularity), ("NMI", _recovery)):
            yield (
                f"LFR {nodes}, mixing {mixing}",
                figure,
                {way: mean(score(g, found[way]) for g, found in trials) for way in trials[0][1]},
            )


def _divisions(graph: nx.Graph, seed: int) -> dict[str, Groups]:
    found: dict[str, Groups] = {LOUVAIN: nx.community.louvain_communities(graph, seed=seed)}
    for method in METHODS:
        find = partial(find_communities, graph, method, seed=seed)
        found[method] = list(map(set, find().communities))
        found[f"{method} unrefined"] = list(map(set, find(refine=False).communities))
    return found


def _recovery(graph: nx.Graph, groups: Groups) -> float:
    label = {node: at for at, group in enumerate(groups) for node in group}
    planted = [min(graph.nodes[node]["community"]) for node in graph]
    return float(normalized_mutual_info_score(planted, [label[node] for node in graph]))


def _lfr_graphs(seed: int, nodes: int, mixing: float, degree: int) -> Iterator[nx.Graph]:
    rng = np.random.default_rng([seed, nodes])
    while True:
        try:
            yield nx.LFR_benchmark_graph(
                nodes,
                2.5,
                1.5,
                mixing,
                average_degree=degree,
                max_degree=50,
                min_community=20,
                max_community=nodes // 10,
                seed=int(rng.integers(2**31)),
            )
        except nx.ExceededMaxIterations:
            # The generator gives up on some seeds.
            continue


def main() -> None:
    parser = argparse.ArgumentParser(description="Print the quality of the communities found.")
    parser.add_argument("files", type=Path, nargs="*", metavar="EDGES.csv")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    for row, (name, figure, values) in enumerate(_qualities(args.seed, args.files)):
        if not row:
            print("| Network | Figure |", " | ".join(values), "|")
        print(f"| {name} | {figure} |", " | ".join(f"{v:.4f}" for v in values.values()), "|")


if __name__ == "__main__":
    main()
