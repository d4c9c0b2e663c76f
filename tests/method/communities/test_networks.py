import networkx as nx
import numpy as np
import pytest
from scipy.sparse import csr_array

from decisions.method.communities import METHODS, find_communities, granules, three_way
from decisions.method.errors import InputError

each_method = pytest.mark.parametrize("method", METHODS)


def groups(found):
    return set(map(frozenset, found.communities))


def matrix(graph):
    return csr_array(nx.to_scipy_sparse_array(graph, sorted(graph), dtype=float))


def members(layer):
    return [frozenset(np.flatnonzero(column).tolist()) for column in layer.toarray().T]


@each_method
@pytest.mark.parametrize(
    ("graph", "best"), [(nx.karate_club_graph(), 0.4198), (nx.les_miserables_graph(), 0.5600)]
)
def test_refinement_reaches_the_best_known_modularity(method, graph, best):
    refined = find_communities(graph, method, weight=None)
    unrefined = find_communities(graph, method, weight=None, refine=False)
    assert refined.modularity >= 0.99 * best
    assert 0.8 * best < unrefined.modularity < refined.modularity


@each_method
def test_planted_communities_are_found_at_least_as_well_as_by_louvain(method):
    graph = nx.planted_partition_graph(12, 40, 0.25, 0.012, seed=4)
    louvain = nx.community.modularity(graph, nx.community.louvain_communities(graph, seed=0))
    found = find_communities(graph, method)
    assert found.modularity >= louvain - 1e-12
    planted = graph.graph["partition"]
    assert sum(max(len(block & group) for group in groups(found)) for block in planted) >= 470


@each_method
@pytest.mark.parametrize("refine", [True, False])
@pytest.mark.parametrize("seed", range(4))
def test_any_graph_is_partitioned_and_its_modularity_agrees_with_networkx(method, refine, seed):
    rng = np.random.default_rng(seed)
    graph = nx.empty_graph(30)
    graph.add_weighted_edges_from(
        (*rng.integers(0, 27, 2).tolist(), rng.choice([0, 0.5, 7])) for _ in range(10 + 20 * seed)
    )
    found = find_communities(graph, method, refine=refine)
    assert {frozenset([node]) for node in (27, 28, 29)} <= groups(found)
    assert found.modularity == pytest.approx(nx.community.modularity(graph, found.communities))


@each_method
def test_weights_decide_where_the_shape_does_not(method):
    graph = nx.complete_graph(6)
    for a, b in graph.edges:
        graph[a][b]["weight"] = 1e300 if a % 2 == b % 2 else 1e298
    assert groups(find_communities(graph, method)) == {frozenset({0, 2, 4}), frozenset({1, 3, 5})}
    assert len(find_communities(graph, method, weight=None).communities) == 1


@each_method
def test_a_node_between_two_cliques_is_a_bridge(method):
    found = find_communities(nx.barbell_graph(5, 1), method)
    assert (len(found.communities), found.bridges) == (2, (5,))


@each_method
def test_the_order_and_names_of_nodes_change_nothing(method):
    graph = nx.gnm_random_graph(60, 200, seed=1)
    shuffled = nx.Graph((f"n{b}", f"n{a}") for a, b in reversed(list(graph.edges)))
    expected = {frozenset(f"n{v}" for v in g) for g in groups(find_communities(graph, method))}
    assert groups(find_communities(shuffled, method)) == expected


@each_method
@pytest.mark.parametrize("graph", [nx.star_graph(3000), nx.complete_graph(60), nx.path_graph(2)])
def test_a_graph_with_no_communities_stays_whole(method, graph):
    assert len(find_communities(graph, method).communities) == 1


def test_directions_are_ignored_and_parallel_edges_add_up():
    directed = nx.MultiDiGraph([(0, 1), (1, 0), (1, 2), (2, 3), (2, 3)])
    weighted = nx.Graph([(0, 1, {"weight": 2}), (1, 2), (2, 3, {"weight": 2})])
    assert find_communities(directed) == find_communities(weighted)


def test_modularity_is_none_without_edges():
    assert find_communities(nx.empty_graph(2)).as_json() == {
        "communities": [[0], [1]],
        "bridges": [],
        "modularity": None,
    }


@pytest.mark.parametrize(
    ("graph", "options", "cause"),
    [
        (nx.Graph(), {}, "no nodes"),
        ([(1, 2)], {}, "NetworkX graph"),
        (nx.path_graph(2), {"method": "louvain"}, "db-twd and lsi-twd"),
        (nx.path_graph(2), {"seed": -1}, "seed"),
        *(
            (nx.Graph([("a", "b", {"weight": weight})]), {}, "from 'a' to 'b' has weight")
            for weight in (-1, float("nan"), float("inf"), "heavy", None)
        ),
    ],
)
def test_a_bad_graph_is_refused_with_its_cause(graph, options, cause):
    with pytest.raises(InputError, match=cause):
        find_communities(graph, **options)


def test_local_granules_are_a_node_with_each_connected_group_of_its_neighbours():
    graph = nx.gnm_random_graph(40, 130, seed=2)
    expected = []
    for node in graph:
        parts = list(nx.connected_components(graph.subgraph(graph[node])))
        expected += [frozenset({node, *p}) for p in [p for p in parts if len(p) > 1] or parts]
    found = members(granules.local_groups(matrix(graph)))
    assert sorted(map(sorted, found)) == sorted(map(sorted, expected))


def test_the_pair_with_the_highest_jaccard_coefficient_merges_first():
    start = [{0, 1, 2}, {2, 3, 4, 5}, {3, 4, 5, 6}, {7}]
    layer = csr_array([[float(node in granule) for granule in start] for node in range(8)])
    _, second, third = map(members, granules.layers(layer, pace=0))
    assert second == [{0, 1, 2}, {2, 3, 4, 5, 6}, {7}]
    assert third == [{0, 1, 2, 3, 4, 5, 6}, {7}]


@pytest.mark.parametrize(("pull", "joins"), [(2.0, 0), (1.2, 3)])
def test_a_clear_gap_decides_and_a_deferred_node_follows_the_vote(pull, joins):
    # Node 2 lies in two granules, and has its heaviest edge to node 3, which is in neither.
    graph = nx.Graph()
    graph.add_weighted_edges_from([(2, 0, pull), (2, 1, 1), (2, 3, 3)])
    layer = csr_array([[1.0, 0, 0], [0, 1, 0], [1, 1, 0], [0, 0, 1]])
    labels = three_way.divide(matrix(graph), layer)
    assert labels[2] == labels[joins]


def test_belonging_counts_the_edges_to_a_hub_like_any_other():
    network = matrix(nx.wheel_graph(400))
    layer = granules.neighbourhoods(network)
    assert (three_way._belonging(network, layer) != (network @ layer).multiply(layer)).nnz == 0
