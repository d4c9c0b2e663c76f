from itertools import combinations, product

import numpy as np
import pytest
from pytest import approx

from decisions.method import limits
from decisions.method.analysis import round_json
from decisions.method.kmeans import elbow, ptc_kmeans
from decisions.method.links import Links, find_links, join_blocks
from decisions.method.notes import worded
from decisions.method.trust import completion, index_trust
from tests.method.meetings import camps, clusters, first, random_panel, rules


def cannot_pairs(links):
    return {(a, b) for a in range(len(links.cannot)) for b in links.foes(a).tolist() if a < b}


def both(a, b, value):
    return [(a, b, value), (b, a, value)]


def test_stated_links_need_one_distrust_or_two_trusts():
    statements = [(0, 1, 0.1), (2, 3, 1), (4, 5, 0), (5, 4, 0.4), (0, 2, 0.8), (2, 0, 1)]
    statements += both(1, 3, 0.15) + both(1, 4, 0.85) + both(3, 5, 0.95)
    links = find_links(index_trust(statements, range(6))[0], rules())
    assert links.must.tolist() == [[3, 5], [0, 2]]
    assert cannot_pairs(links) == {(0, 1)}


def test_completed_links_use_mutual_completed_trust():
    answers, statements = random_panel(1, 30, statements=2)
    trust, _ = index_trust(statements, list(answers))
    mutual = completion(trust, np.arange(30))
    mutual = ((mutual + mutual.T) / 2).round(9)
    links = find_links(trust, rules(preset="paper"))
    every = list(combinations(range(30), 2))
    assert cannot_pairs(links) == {pair for pair in every if mutual[pair] < 0.15}
    assert set(map(tuple, links.must.tolist())) == {pair for pair in every if mutual[pair] > 0.85}


def test_a_block_never_holds_a_cannot_link_or_over_half_the_panel():
    chain = np.array([[0, 1], [1, 2], [2, 3], [3, 4]])
    assert join_blocks(Links.of(6, chain)).tolist() == [0, 0, 0, 1, 1, 2]
    assert join_blocks(Links.of(6, chain, np.array([[0, 2]]))).tolist() == [0, 0, 1, 1, 1, 2]


@pytest.mark.parametrize(
    ("curve", "k"),
    [([10, 4, 1, 0.8, 0.6], 3), ([10, 2, 1.5, 1], 2), ([9, 6, 3, 0], 1), ([5, 0], 1), ([0] * 4, 1)],
)
def test_the_elbow_is_furthest_below_the_chord(curve, k):
    assert elbow(np.array(curve, float)) == k


def test_the_elbow_finds_the_camps_and_numbers_them_by_size():
    result = first(camps(ABC=4, BCA=6, CAB=5))
    assert result.clustering.labels.tolist() == [2] * 4 + [0] * 6 + [1] * 5
    spread = ((result.opinions - result.opinions.mean(axis=0)) ** 2).sum()
    assert result.clustering.sse_curve == approx([spread, 4 * 5 / 9 * 1.125, 0, 0, 0, 0])
    assert result.notes == ()


def test_under_six_experts_are_one_cluster():
    assert len(clusters(first(camps(ABC=3, CBA=2)))) == 1


def test_k_is_lowered_with_a_note_for_want_of_opinions_or_blocks():
    alike = first(camps(ABC=3, CBA=3), clusters=4)
    trust = both("ABC0", "BAC0", 1) + both("CAB0", "CBA0", 1)
    joined = first(camps(ABC=1, BAC=1, CAB=1, CBA=1), trust=trust, clusters=3)
    assert "from 4 to 2" in worded(alike.notes[0])
    assert "from 3 to 2" in worded(joined.notes[0])
    assert len(clusters(alike)) == len(clusters(joined)) == 2


def test_links_outweigh_opinions_but_not_in_plain_kmeans():
    trust = [("ABC0", "ABC1", 0), *both("ABC2", "CBA0", 1)]
    result = first(camps(ABC=4, CBA=4), trust=trust, clusters=2)
    labels = result.clustering.labels
    assert labels[0] != labels[1] and labels[2] == labels[4]
    plain = first(camps(ABC=4, CBA=4), trust=trust, clusters=2, clustering="kmeans")
    assert clusters(plain) == {frozenset(camps(ABC=4)), frozenset(camps(CBA=4))}
    assert round_json(result)["broken_links"] == round_json(plain)["broken_links"] == []


def test_the_paper_preset_has_no_links_where_nobody_states_trust():
    result = first(camps(ABC=7, CBA=2), preset="paper")
    assert np.bincount(result.clustering.labels).tolist() == [7, 2]
    assert result.clustering.broken_count == 0


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_links_are_kept_or_listed_and_no_cluster_is_empty(preset):
    listed = 0
    for seed in range(20):
        answers, statements = random_panel(seed, 6 + seed)
        result = first(answers, "ABCD", statements, preset=preset, clusters=1 + seed % 4)
        links = find_links(index_trust(statements, result.experts)[0], result.settings)
        labels, name = result.clustering.labels, result.experts
        broken = [[name[a], name[b], "must"] for a, b in links.must if labels[a] != labels[b]]
        broken += [
            [name[a], name[b], "cannot"] for a, b in cannot_pairs(links) if labels[a] == labels[b]
        ]
        assert sorted(round_json(result)["broken_links"]) == sorted(broken)
        assert result.clustering.broken_count == len(broken)
        assert set(labels) == set(range(1 + seed % 4))
        listed += len(broken)
    assert listed


def test_past_the_limit_broken_links_are_counted_with_a_note(monkeypatch):
    monkeypatch.setattr(limits, "LISTED_LINKS", 4)
    answers = camps(ABC=5)
    result = first(answers, trust=[(a, b, 0) for a in answers for b in answers])
    assert (len(result.clustering.broken_cannot), result.clustering.broken_count) == (4, 10)
    assert "10 links are broken" in worded(result.notes[0])


@pytest.mark.parametrize("k", [2, 3])
def test_small_panels_break_no_more_links_than_any_assignment_must(k):
    assignments = np.array(list(product(range(k), repeat=9)))
    for seed in range(25):
        rng = np.random.default_rng(seed)
        cannot = rng.permutation(list(combinations(range(9), 2)))[: 4 + seed]
        fewest = (assignments[:, cannot[:, 0]] == assignments[:, cannot[:, 1]]).sum(axis=1).min()
        links = Links.of(9, cannot=cannot)
        assert links.broken(ptc_kmeans(rng.random((9, 3)), k, links).labels)[2] == fewest


def test_of_two_who_must_part_the_one_nearer_the_other_cluster_goes():
    points = np.array([[0], [0.1], [0.4], [1], [1.1], [1.2]])
    for order in ([0, 1, 2], [2, 1, 0]):
        links = Links.of(6, cannot=np.array([[0, 2]]))
        labels = ptc_kmeans(points[[*order, 3, 4, 5]], 2, links).labels
        assert labels[order.index(2)] == labels[3] != labels[order.index(0)]


def test_a_small_distant_camp_in_a_large_panel_gets_its_own_cluster():
    points = np.random.default_rng(0).normal(0, 0.02, (4000, 6))
    points[:4] += 1
    for seed in range(5):
        assert sorted(np.bincount(ptc_kmeans(points, 2, seed=seed).labels)) == [4, 3996]


@pytest.mark.parametrize("m", [60, 1200])
def test_a_long_ring_of_cannot_links_is_kept_with_two_clusters(m):
    links = Links.of(m, cannot=np.column_stack([np.arange(m), np.roll(np.arange(m), 1)]))
    found = ptc_kmeans(np.random.default_rng(0).random((m, 3)), 2, links)
    assert links.broken(found.labels)[2] == 0


@pytest.mark.parametrize("m", [40, 1500])
def test_kmeans_ends_with_everyone_at_their_nearest_centre(m):
    points = np.random.default_rng(m).random((m, 6))
    found = ptc_kmeans(points, None)
    centres = np.array([points[found.labels == k].mean(axis=0) for k in range(found.wanted)])
    apart = ((points[:, None] - centres) ** 2).sum(axis=2)
    assert (apart.argmin(axis=1) == found.labels).all()
    assert found.sse == approx(apart.min(axis=1).sum())


@pytest.mark.parametrize("method", ["db-twd", "lsi-twd"])
def test_three_way_clusterings_follow_the_trust_network(method):
    answers = camps(ABC=4, CBA=4)
    circles = list(answers)[::2], list(answers)[1::2]
    trust = [(a, b, 0.8) for circle in circles for a in circle for b in circle]
    assert clusters(first(answers, trust=trust, clustering=method)) == set(map(frozenset, circles))
