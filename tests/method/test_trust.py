from functools import reduce

import networkx as nx
import numpy as np
import pytest
from pytest import approx

from decisions.method import trust as module
from decisions.method.trust import centrality, completion, index_trust, starting_weights
from tests.method.meetings import camps, first, rules


def indexed(statements, m):
    return index_trust(statements, range(m))[0]


def completed(statements, m):
    return completion(indexed(statements, m), np.arange(m))


def einstein(a, b):
    return a * b / (1 + (1 - a) * (1 - b))


def test_trust_passes_along_three_steps_and_no_more():
    chain = [(0, 1, 0.8), (1, 2, 0.5), (2, 3, 0.9), (3, 4, 1)]
    assert completed(chain, 5)[0] == approx([0, 0.8, 4 / 11, 3.6 / 11.7, 0.01])
    assert completed(chain, 5)[4, :4] == approx([0.01] * 4)


def test_a_stated_value_stands_and_fewer_steps_beat_a_stronger_path():
    strong = [(0, 1, 1), (1, 2, 1), (2, 3, 1)]
    assert completed([*strong, (0, 3, 0.2)], 4)[0, 3] == 0.2
    assert completed([*strong, (0, 4, 0), (4, 3, 1)], 5)[0, 3] == 0


def test_self_trust_is_ignored_and_the_last_repeat_stands():
    assert completed([(0, 0, 1), (0, 1, 0.2), (0, 1, 0.6)], 2)[0].tolist() == [0, 0.6]


@pytest.mark.parametrize("statements", [20, 60, 400])
def test_completion_and_centrality_match_a_search_of_every_path(statements, monkeypatch):
    monkeypatch.setattr(module, "_BLOCK_CELLS", 100)
    monkeypatch.setattr(module, "_BLOCK_PATHS", 50)
    rng, m = np.random.default_rng(statements), 25
    graph = nx.gnm_random_graph(m, statements, seed=1, directed=True)
    value = {edge: rng.integers(11) / 10 for edge in graph.edges}
    expected = np.full((m, m), 0.01) - 0.01 * np.eye(m)
    for a in graph:
        for b in nx.single_source_shortest_path_length(graph, a, cutoff=3).keys() - {a}:
            paths = map(nx.utils.pairwise, nx.all_shortest_paths(graph, a, b))
            expected[a, b] = max(reduce(einstein, map(value.get, path)) for path in paths)
    trust = indexed([(*edge, v) for edge, v in value.items()], m)
    assert completion(trust, np.arange(m)) == approx(expected)
    assert completion(trust.reversed(), np.arange(m)) == approx(expected.T)
    unstated = (nx.to_numpy_array(graph) + np.eye(m)) == 0
    for unknown in (0, 0.01, 0.5):
        counted = np.where(unstated, np.maximum(expected, unknown), expected)
        assert centrality(trust, unknown) == approx(counted.sum(axis=0) / (m - 1))


def test_weights_follow_centrality():
    # Expert 0's trust in expert 2 is 4/11 at second hand, which counts as the unknown 0.5.
    trust = indexed([(0, 1, 0.8), (1, 2, 0.5), (2, 0, 0.1)], 3)
    assert starting_weights(trust, rules()) == approx(np.array([0.3, 0.65, 0.5]) / 1.45)


def test_weights_are_clipped_before_they_are_normalised():
    trust = indexed([(a, b, float(b == 0)) for a in range(4) for b in range(4)], 4)
    assert starting_weights(trust, rules()) == approx([3 / 4, 1 / 12, 1 / 12, 1 / 12])
    assert starting_weights(trust, rules(weight_limit="none")) == approx([1, 0, 0, 0])


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_weights_are_equal_with_no_trust_or_only_distrust(preset):
    distrust = [(a, b, 0) for a in range(7) for b in range(7)]
    for statements in ([], distrust):
        assert starting_weights(indexed(statements, 7), rules(preset=preset)) == approx([1 / 7] * 7)


def test_trust_that_names_someone_with_no_opinion_is_left_out_with_a_note():
    result = first(camps(ABC=2), trust=[("ABC0", "nobody", 1), ("nobody", "ABC1", 1)])
    assert result.weights == approx([0.5, 0.5])
    assert result.notes == ({"code": "trust_in_strangers", "count": 2},)
