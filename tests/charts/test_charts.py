import html
import re
from xml.etree import ElementTree

import orjson
import pytest

from decisions.charts import charts_for, diagnostic_charts
from decisions.charts.figure import quoted, short
from decisions.charts.svg import to_svg
from decisions.kinds.choose.recorded import analysis_of
from decisions.method.insight import diagnostics_json
from decisions.method.panel import Panel, RoundInput
from decisions.method.rounds import play
from decisions.method.settings import Settings
from decisions.simulation import casts, drill
from decisions.simulation.meetings import play_meeting

ODD = ("<a href=x>A</a>", "用船疏散下城区的居民" * 5, "إخلاء البلدة", "R&D %{x}")
ALIKE = tuple(f"{'the same long start ' * 3}{k}{' and the same long end' * 3}" for k in range(36))


def analysed(panel, insight=True):
    return analysis_of(panel, play(panel), (), insight)


def ranked(*rankings, **settings):
    answers = {f"person-{h}": {"ranking": list(ranking)} for h, ranking in enumerate(rankings)}
    return Panel("", (RoundInput(tuple(sorted(rankings[0])), answers, Settings(**settings)),))


def texts(chart):
    return [html.unescape(note["text"]) for note in chart.figure["layout"]["annotations"]]


@pytest.fixture(scope="module")
def flood():
    return play_meeting(drill.cast(), Settings().changed(drill.SETTINGS)).panel


@pytest.fixture(scope="module")
def wide():
    cast = casts.generate(60, (*ODD, *ALIKE), seed=1)
    return analysed(play_meeting(cast, Settings(clusters=12, max_rounds=1)).panel)


def test_every_figure_is_valid_plotly_and_svg_and_leaves_the_colours_to_the_page(flood):
    charts = charts_for(analysed(flood)) | diagnostic_charts(diagnostics_json(flood))
    assert " ".join(charts) == (
        "ranking backing consensus clusters map trust weights chances "
        "sse links clusterings altruism"
    )
    for chart in charts.values():
        assert chart.plotly().layout.title.text == chart.title
        assert ElementTree.fromstring(to_svg(chart)).get("role") == "img"
        assert {len(row) for row in chart.rows} == {len(chart.columns)}
        assert chart.figure["layout"]["paper_bgcolor"] == "rgba(0,0,0,0)"
        assert b"font" not in orjson.dumps(chart.figure)


def test_the_bars_are_the_scores_and_head_counts():
    charts = charts_for(analysed(ranked("ABC", "ABC", "ABC", "BAC", "BAC")))
    assert charts["ranking"].figure["data"][1]["x"] == [0.725, 0.65, 0.125]
    assert charts["backing"].rows == [["A", "B", "60%"], ["A", "C", "100%"]]
    assert "falls short against 1 of 2" in charts["backing"].reading
    drawn = ElementTree.fromstring(to_svg(charts["ranking"])).findall("{*}rect")[3:]
    assert [bar.get("width") for bar in drawn] == ["72.50%", "65.00%", "12.50%"]


def test_a_tie_is_shown_as_a_tie():
    charts = charts_for(analysed(ranked("ABC", "BAC")))
    assert texts(charts["ranking"])[::2] == ["1= A", "1= B", "3. C"]
    assert charts["backing"].rows == [["A", "B", "50%"]]


@pytest.mark.parametrize("audience", ["moderator", "room"])
@pytest.mark.parametrize("rankings", [["AB"], ["ABC"] * 6, ["AB", "BA"] * 3])
def test_the_smallest_and_the_most_uniform_panels_draw(rankings, audience):
    panel = ranked(*rankings)
    charts = charts_for(analysed(panel), audience=audience)
    for chart in (charts | diagnostic_charts(diagnostics_json(panel))).values():
        assert not re.search(r"\b(nan|inf)\b", to_svg(chart))


def test_before_the_insight_the_other_charts_are_there(flood):
    charts = charts_for(analysed(flood, insight=False))
    assert list(charts) == ["ranking", "backing", "consensus", "clusters", "weights"]


def test_the_room_sees_no_expert_and_no_cluster_under_three():
    analysis = analysed(ranked(*["ABC"] * 5, *["BCA"] * 4, *["CAB"] * 2, clusters=3))
    small = f"Cluster {analysis['rounds'][0]['cluster_sizes'].index(2) + 1}"
    seen = {
        audience: str([chart.as_json() for chart in charts_for(analysis, str, audience).values()])
        for audience in ("moderator", "room")
    }
    for private in small, "person-", "Loosest":
        assert private in seen["moderator"]
        assert private not in seen["room"]
    points = charts_for(analysis, audience="room")["map"].figure["data"][1:]
    assert (
        len({point for trace in points for point in zip(trace["x"], trace["y"], strict=True)}) == 2
    )


def test_labels_stay_text_and_look_alikes_keep_their_own_bars(wide):
    charts = charts_for(wide, lambda seat: ODD[0])
    for chart in charts.values():
        assert "<a" not in str(chart.figure)
        assert ElementTree.fromstring(to_svg(chart)).find(".//{*}a") is None
        assert chart.figure["layout"]["height"] < 700
    assert "&lt;a href=x&gt;" in str(charts["weights"].figure)
    assert charts["ranking"].figure["data"][1]["y"] == list(range(15))
    assert "first 15 of 40" in charts["ranking"].reading
    assert {row[1] for row in charts["ranking"].rows} == {*ODD, *ALIKE}


def test_a_long_label_keeps_both_ends_and_wide_letters_count_twice():
    assert short("Evacuate the lower town by the north road, plan B", 30).endswith("plan B")
    assert len(short("河" * 30, 20)) <= 10


def test_an_arabic_option_does_not_pull_in_the_figure_after_it():
    assert [quoted("إخلاء"), quoted("Boats")] == ["إخلاء\N{LEFT-TO-RIGHT MARK}", "Boats"]


def test_five_thousand_experts_stay_small_and_show_their_bridges():
    cast = casts.generate(5000, 4, seed=3)
    analysis = analysed(play_meeting(cast, Settings(max_rounds=1)).panel)
    analysis["insight"]["trust_network"]["bridges"] = [{"between": [0, 1], "experts": 7}]
    charts = charts_for(analysis)
    assert len(orjson.dumps([chart.as_json() for chart in charts.values()])) < 50_000
    weights = analysis["rounds"][0]["weights"].values()
    shown = [row[1] / 5000 for row in charts["weights"].rows]
    assert (shown[0], shown[-1]) == pytest.approx((max(weights), min(weights)))
    assert "Bridges: 7 experts" in to_svg(charts["trust"])
