from dataclasses import replace

import pytest
from pytest import approx

from decisions.method.panel import Panel, RoundInput
from decisions.method.settings import Settings
from decisions.simulation import figures
from decisions.simulation.casts import EVERYDAY, from_panel
from decisions.simulation.methods import METHODS, heads_alone
from decisions.simulation.study import Case, Inquiry, run_study
from tests.method.meetings import camps

CRITICAL = Settings(cluster_threshold=0.9, group_threshold=0.9)


def cast_of(answers, options="ABC", **more):
    return from_panel(Panel("", (RoundInput(tuple(options), answers),)), **more)


def finding(meetings, baseline="paper", jobs=1, **case):
    case = {"methods": ("default", baseline), "sizes": (15, 30), "option_counts": (3, 5)} | case
    inquiry = Inquiry("q", "", (), (Case("", **case),), baseline)
    return run_study([inquiry], meetings=meetings, seed=7, jobs=jobs)["q"][0]


def test_a_share_of_meetings_gets_wilsons_interval():
    # Newcombe 1998, Statistics in Medicine 17: 81 of 263, and 0 of 20.
    for hits, count, interval in ((81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611))):
        found = figures.estimate([{"best": (at < hits, 1)} for at in range(count)], "best")
        assert (found.low, found.high) == approx(interval, abs=1e-4)


def test_people_who_fare_alike_in_a_meeting_widen_the_interval():
    together, spread = (
        figures.estimate([{"honest_flagged": (hits, 10)} for hits in counts], "honest_flagged")
        for counts in ([10, 0, 0, 0, 0], [2] * 5)
    )
    assert together.value == spread.value == 0.2
    assert together.high - together.low > 2 * (spread.high - spread.low)


def test_a_mean_gets_students_interval_and_nothing_measured_is_none():
    found = figures.estimate([{"rounds": (value, 1)} for value in (3, 4, 5)], "rounds")
    assert (found.low, found.high) == approx((4 - 4.3027 / 3**0.5, 4 + 4.3027 / 3**0.5), abs=1e-4)
    assert figures.estimate([{"holders_missed": (0, 0)}], "holders_missed") is None


def test_change_is_compared_by_the_geometric_mean_where_both_asked():
    ours, theirs = ([{"change": (v, 1)} for v in each] for each in ((1, 1, 0), (2, 8, 0)))
    ratio = figures.compare(ours, theirs, "change")
    assert (ratio.value, ratio.count) == approx((0.25, 2))


def test_the_tally_counts_only_advice_that_went_out():
    # Each of two opposed experts is asked to come halfway to 0.5, and both hold.
    cast = cast_of(camps(AB=1, BA=1), "AB", mix={"holder": 1})
    tally = figures.tally(
        cast, METHODS["halfway"](cast, Settings(max_rounds=3, verdict_from="scores"))
    )
    assert [tally[name][0] for name in ("rounds", "change", "pairs", "burden")] == [3, 0.5, 2, 0.5]
    assert tally["holders_missed"] == (0, 2)


def test_a_vote_needs_over_half_to_be_agreed_and_a_tie_chooses_nothing():
    def vote(**sizes):
        ending = METHODS["vote"](cast_of(camps(**sizes)), Settings())
        return ending.choice, ending.agreed

    assert vote(ABC=3, BCA=2) == ("A", [True])
    assert vote(ABC=3, BCA=2, CBA=2) == ("A", [False])
    assert vote(ABC=2, BCA=2) == (None, [False])


def test_delphi_asks_those_outside_the_quartiles_for_the_median():
    ending = METHODS["delphi"](cast_of(camps(AB=4, BA=1), "AB"), CRITICAL)
    assert ending.asked[0][:, 0] == approx([float("nan")] * 4 + [1], nan_ok=True)
    assert (ending.choice, ending.agreed) == ("A", [False, True])


def test_the_figures_do_not_depend_on_the_number_of_processes():
    assert finding(4, mix=EVERYDAY, jobs=2) == finding(4, mix=EVERYDAY)


def test_least_change_asks_for_much_less_than_halfway_in_no_more_rounds():
    against = finding(30, "halfway", settings=replace(CRITICAL, verdict_from="scores")).against
    assert against["change"].value < 0.55
    assert against["pairs"].value < 0.5
    assert against["rounds"].value <= 0


@pytest.mark.parametrize("shape", ["divided", "random"])
def test_the_paper_calls_a_divided_room_agreed_and_the_default_does_not(shape):
    methods = finding(10, shape=shape, sizes=(100,)).methods
    assert (methods["default"]["agreed"].value, methods["paper"]["agreed"].value) == (0, 1)


def test_a_bloc_wins_far_less_often_than_under_the_paper():
    methods = finding(40, mix={"bloc-holds": 0.2}).methods
    assert methods["default"]["bloc_wins"].value < 0.6 * methods["paper"]["bloc_wins"].value


def test_heads_alone_take_no_account_of_strength():
    mild, extreme = {"pairs": [["A", "B", 0.6]]}, {"pairs": [["A", "B", 0]]}
    assert heads_alone(cast_of({"1": mild, "2": mild, "3": extreme}, "AB"), Settings()) == "A"
    assert heads_alone(cast_of({"1": mild, "3": extreme}, "AB"), Settings()) is None


@pytest.mark.parametrize("tactic", ["bloc-silent", "bloc-hides"])
def test_a_bloc_gains_little_over_its_heads(tactic):
    found = finding(40, methods=("default",), mix={tactic: 0.2}).methods["default"]
    wins, heads, gain = (found[f"bloc_{name}"].value for name in ("wins", "heads", "gain"))
    assert gain == approx(wins - heads)
    assert (heads > 0.1, gain < 0.08) == (True, True)


def test_rooms_of_the_sizes_asked_for_are_drawn_from_a_panel():
    panel = Panel("", (RoundInput(tuple("ABC"), camps(ABC=30, CBA=30)),))
    drawn = Case("", panels=(panel,), sizes=(15, 16))
    assert {len(drawn.cast(0, meeting).experts) for meeting in range(10)} == {15, 16}
    assert len(replace(drawn, sizes=()).cast(0, 0).experts) == 60


def test_willing_experts_are_seldom_penalised_and_unwilling_ones_are_flagged():
    methods = finding(30, "version-1", shape="divided", settings=CRITICAL, mix=EVERYDAY).methods
    found = methods["default"]
    assert found["honest_penalised"].count > 100
    assert found["honest_penalised"].value < 0.04
    assert found["holders_missed"].value < 0.1
    # Where heads decide, most of the leader's pairs are disputed, and nobody is judged on those.
    assert methods["version-1"]["sinkers_missed"].value < 0.1
