from collections import Counter

import pytest

from decisions.method.answers import check_answer
from decisions.method.errors import InputError
from decisions.method.panel import Panel, RoundInput
from decisions.method.rounds import play
from decisions.method.settings import Settings
from decisions.simulation.casts import EVERYDAY, SHAPES, from_panel, generate
from decisions.simulation.meetings import play_meeting
from decisions.simulation.sight import RatingSight
from tests.method.meetings import camps

PANEL = Panel("", (RoundInput(tuple("ABC"), camps(ABC=7, BAC=3), trust=[("ABC0", "BAC2", 0.9)]),))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("experts", "options"), [(1, 2), (2, 3), (40, 12)])
def test_a_generated_room_is_valid_and_follows_from_its_seed(shape, experts, options):
    cast = generate(experts, options, seed=3, shape=shape, mix=EVERYDAY)
    names = {expert.name for expert in cast.experts}
    assert len(names) == experts
    for expert in cast.experts:
        check_answer(expert.first, cast.options, first=True)
        assert set(expert.trust) <= names - {expert.name}
    assert cast == generate(experts, options, seed=3, shape=shape, mix=EVERYDAY)
    assert cast != generate(experts, options, seed=4, shape=shape, mix=EVERYDAY)


def test_behaviours_come_in_the_shares_asked_for():
    cast = generate(50, 3, mix={"holder": 0.1, "sinker": 0.3})
    assert Counter(e.behaviour for e in cast.experts) == {"holder": 5, "sinker": 15, "follower": 30}


def test_trust_follows_the_camps():
    experts = generate(200, 3, shape="divided").experts
    camp = {expert.name: at % 2 for at, expert in enumerate(experts)}
    inside = [camp[e.name] == camp[other] for e in experts for other in e.trust]
    assert 0.85 < sum(inside) / len(inside) < 0.95


def test_a_bloc_backs_the_others_second_choice_and_trusts_only_itself():
    cast = from_panel(PANEL, mix={"bloc-distrusts": 0.2})
    bloc = {expert.name: expert for expert in cast.experts if expert.behaviour != "follower"}
    assert (cast.bloc_choice, len(bloc)) == ("B", 2)
    for member in bloc.values():
        assert member.first == {"pairs": [["B", "A", 1], ["B", "C", 1], ["C", "A", 1]]}
        assert member.trust == {e.name: e.name in bloc for e in cast.experts if e is not member}


def test_a_bloc_that_hides_only_moves_its_choice_to_the_top_of_its_own_ranking():
    cast = from_panel(PANEL, mix={"bloc-hides": 0.2})
    bloc = [expert for expert in cast.experts if expert.behaviour != "follower"]
    assert [member.first for member in bloc] == [{"ranking": ["B", ["A"], ["C"]]}] * 2
    assert not any(1 in member.trust.values() for member in bloc)


def test_a_file_of_ratings_gives_its_ratings_and_groups():
    answers = {"e1": {"ratings": {"A": 2, "B": None}}}
    panel = Panel("", (RoundInput(tuple("ABC"), answers, groups={"e1": "Fire"}),))
    [expert] = from_panel(panel, options="XYZ").experts
    sight = RatingSight(1, "XYZ", "XYZ", (1, 9), {}, {})
    assert (expert.answer(sight), expert.group) == ({"ratings": {"X": 2, "Y": None}}, "Fire")


def test_a_panels_answers_and_trust_are_kept_exactly():
    cast = from_panel(PANEL, mix=EVERYDAY, options="CAB")
    assert [expert.first for expert in cast.experts] == list(PANEL.rounds[0].answers.values())
    assert cast.experts[0].trust == {"Simulated expert 10": 0.9}


def test_other_names_are_matched_by_position_and_another_count_is_refused():
    assert from_panel(PANEL, options="XYZ").experts[-1].first == {"ranking": ["Y", "X", "Z"]}
    with pytest.raises(InputError, match="the file has 3 alternatives, but the meeting has 2"):
        from_panel(PANEL, options="AB")


def test_a_larger_cast_repeats_the_panel_evenly():
    firsts = Counter(e.first["ranking"][0] for e in from_panel(PANEL, experts=30).experts)
    assert firsts == {"A": 21, "B": 9}


def test_a_simulated_meeting_recomputes_from_its_answers_and_leaves_the_cast_unchanged():
    cast = generate(20, 4, seed=1, shape="divided", mix=EVERYDAY)
    meeting = play_meeting(cast, Settings(cluster_threshold=0.92, group_threshold=0.92))
    assert len(meeting.results) > 1
    assert meeting.results[-1].outcome.decide
    assert (play(meeting.panel)[-1].opinions == meeting.results[-1].opinions).all()
    assert cast == generate(20, 4, seed=1, shape="divided", mix=EVERYDAY)
