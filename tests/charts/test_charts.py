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
from decisions.words import speaking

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
    return play_meeting(drill.cast()).panel


@pytest.fixture(scope="module")
def wide():
    cast = casts.generate(60, (*ODD, *ALIKE), seed=1)
    return analysed(play_meeting(cast, Settings(clusters=12, max_rounds=1)).panel)


def test_every_figure_is_valid_plotly_and_svg_and_leaves_the_colours_to_the_page(flood):
    charts = charts_for(analysed(flood)) | diagnostic_charts(diagnostics_json(flood))
    assert " ".join(charts) == (
        "ranking consensus clusters map trust weights sse links clusterings altruism"
    )
    for chart in charts.values():
        assert chart.plotly().layout.title.text == chart.title
        assert ElementTree.fromstring(to_svg(chart)).get("role") == "img"
        assert {len(row) for row in chart.rows} == {len(chart.columns)}
        assert chart.figure["layout"]["paper_bgcolor"] == "rgba(0,0,0,0)"
        assert b"font" not in orjson.dumps(chart.figure)


def test_the_ranking_counts_heads_and_no_bar_suggests_another_order():
    # More prefer C to the leader than prefer B to it, and yet B is second.
    chart = charts_for(analysed(ranked(*["ABC"] * 3, *["CAB"] * 2)))["ranking"]
    assert texts(chart) == ["1. A", "2. B", "5 to 0", "3. C", "3 to 2"]
    assert chart.rows[1:] == [[2, "B", "A", 5, 0, 0], [3, "C", "A", 3, 2, 0]]
    drawn = ElementTree.fromstring(to_svg(chart, legend=False)).findall("{*}rect")[1:]
    assert [bar.get("width") for bar in drawn] == ["100.00%", "100.00%", "100.00%", "60.00%"]


def test_several_winners_each_lead_and_the_rest_face_the_closest():
    chart = charts_for(analysed(ranked(*["ABCD"] * 4, "ACBD", winners=2)))["ranking"]
    assert [row[1:5] for row in chart.rows[:3]] == [
        ["A", None, None, None],
        ["B", None, None, None],
        ["C", "B", 4, 1],
    ]
    assert len(chart.figure["data"][0]["y"]) == 2


def test_a_score_is_only_in_the_moderators_table_and_only_where_it_makes_the_order():
    analysis = analysed(ranked(*["ABC"] * 3, *["BAC"] * 2, verdict_from="scores"))
    scores = [row[-1] for row in charts_for(analysis)["ranking"].rows]
    assert scores == pytest.approx([0.725, 0.65, 0.125])
    assert "Score" not in charts_for(analysis, audience="room")["ranking"].columns
    assert "Score" not in charts_for(analysed(ranked("ABC")))["ranking"].columns


def test_a_tie_is_shown_as_a_tie():
    chart = charts_for(analysed(ranked("ABC", "BAC")))["ranking"]
    assert texts(chart) == ["1= A", "1= B", "1 to 1", "3. C"]


def test_no_chart_is_drawn_with_nothing_to_show():
    assert list(charts_for(analysed(ranked(*["ABC"] * 6)))) == ["ranking"]


def test_long_names_that_are_alike_stay_apart_in_every_chart():
    names = [
        f"Build a temporary flood barrier along the {side} bank of the river, by {crew} engineers"
        for side in ("north", "south", "east", "west")
        for crew in ("army", "civil", "city")
    ]
    charts = charts_for(analysed(ranked(*[names] * 4, *[names[::-1]] * 3, names[5:] + names[:5])))
    for chart in charts["ranking"], charts["map"], charts["chances"], charts["clusters"]:
        labels = [text for text in texts(chart) if re.search("[a-z]{4}.*…", text)]
        assert len(labels) >= 2
        assert html.escape(labels[0]) in to_svg(chart)
        assert all(re.search("(north|south|east|west).*(army|civil|city)", t) for t in labels)
    assert not re.search("accept|defer|reject", str(charts["chances"].as_json()))


@pytest.mark.parametrize("audience", ["moderator", "room"])
@pytest.mark.parametrize("rankings", [["AB"], ["ABC"] * 6, ["AB", "BA"] * 3])
def test_the_smallest_and_the_most_uniform_panels_draw(rankings, audience):
    panel = ranked(*rankings)
    charts = charts_for(analysed(panel), audience=audience)
    for chart in (charts | diagnostic_charts(diagnostics_json(panel))).values():
        assert not re.search(r"\b(nan|inf)\b", to_svg(chart))


def test_before_the_insight_the_other_charts_are_there(flood):
    charts = charts_for(analysed(flood, insight=False))
    assert list(charts) == ["ranking", "consensus", "clusters", "weights"]


def test_the_room_sees_only_head_counts_and_none_of_fewer_than_three(flood):
    assert list(charts_for(analysed(flood), audience="room")) == ["ranking"]
    assert charts_for(analysed(ranked("AB", "AB")), audience="room") == {}


def test_labels_stay_text_and_look_alikes_keep_their_own_bars(wide):
    charts = charts_for(wide, lambda seat: ODD[0])
    for chart in charts.values():
        assert "<a" not in str(chart.figure)
        assert ElementTree.fromstring(to_svg(chart)).find(".//{*}a") is None
        assert chart.figure["layout"]["height"] < 720
    assert "&lt;a href=x&gt;" in str(charts["map"].figure)
    assert (
        len({text.split(" ", 1)[1] for text in texts(charts["ranking"]) if " to " not in text})
        == 15
    )
    assert "first 15 of 40" in charts["ranking"].reading
    assert {row[1] for row in charts["ranking"].rows} == {*ODD, *ALIKE}


def test_a_long_label_keeps_both_ends_and_wide_letters_count_twice():
    assert short("Evacuate the lower town by the north road, plan B", 30).endswith("plan B")
    assert short("河南省郑州市下城区 and the long road north of it", 20) == "河南省郑州市…of it"


def test_bars_grow_from_the_right_in_arabic_and_figures_have_commas_in_spanish(flood):
    with speaking("ar"):
        chart = charts_for(analysed(ranked(*["ABC"] * 3, *["CAB"] * 2)))["ranking"]
    drawn = ElementTree.fromstring(to_svg(chart, legend=False))
    last, first = drawn.findall("{*}rect")[-1], drawn.find("{*}text")
    assert (last.get("x"), last.get("width")) == ("40.0%", "60.00%")
    assert (first.get("x"), first.get("text-anchor"), first.text[0]) == ("99.0%", "end", "\u2067")
    assert chart.figure["layout"]["legend"]["xanchor"] == "right"
    with speaking("es"):
        charts = charts_for(analysed(flood)) | diagnostic_charts(diagnostics_json(flood))
    for chart in charts.values():
        hovers = [trace.get("hovertext") for trace in chart.figure["data"]]
        words = ElementTree.fromstring(to_svg(chart)).itertext()
        assert not re.search(r"\d\.\d", str([chart.reading, hovers, *words])), chart.title
        assert not re.search(r'="[-\d]+,\d+%?"', to_svg(chart))
    assert "0,8" in charts["links"].figure["layout"]["xaxis"]["ticktext"]


def test_an_arabic_option_does_not_pull_in_the_figure_after_it():
    assert [*map(quoted, ("إخلاء", "Boats", "疏散"))] == ["“\u2068إخلاء\u2069”", "Boats", "“疏散”"]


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
