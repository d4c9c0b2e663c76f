"""A table is read rightly, or it asks and one of its own offers is right."""

import random
from itertools import combinations

import pytest

from decisions.formats.choices import ChoiceNeeded
from decisions.formats.trust import read_trust
from decisions.method.answers import tiers
from decisions.method.errors import InputError
from tests.support.files import answers, as_csv, doubt, notes, offered, read, workbook

OPTIONS = ["Ford", "Weir", "Levee", "Canal"]
STAMP = "2026/05/04 8:{:02}:00"


def order_of(answer):
    """Best first, for any form of answer that has no ties."""
    if "ranking" in answer:
        return [name for tied in tiers(answer["ranking"]) for name in tied]
    if "scores" in answer:
        return sorted(answer["scores"], key=answer["scores"].get, reverse=True)
    level = 0.5 if "pairs" in answer else 1
    pairs = answer.get("pairs") or answer["ratios"]
    wins = [a if value > level else b for a, b, value in pairs]
    return sorted({name for pair in pairs for name in pair[:2]}, key=wins.count, reverse=True)


def orders_in(reading):
    return sorted(map(order_of, reading.panel.rounds[-1].answers.values()))


WORDS = [
    ["Excellent", "Good", "Fair", "Poor"],
    ["Very low", "Low", "High", "Very high"],
    ["Very useful", "Useful", "Not useful", "Not at all useful"],
    ["1 - Vital", "2 - Helpful", "4 - Minor", "5 - Useless"],
    ["9 - Vital", "7 - Helpful", "3 - Minor", "1 - Useless"],
    ["9", "7", "4", "0"],
    ["1", "3", "6", "7"],
    ["4", "3", "2", "1"],
    ["1", "2", "3", "4"],
    ["1st", "2nd", "3rd", "4th"],
]
QUESTIONS = [
    "In order to save time, how good is each? [{}]",
    "Rate them (1 = best) [{}]",
    "Rank from worst to best - {}",
    "Wie wichtig ist: {}",
    "How far would you be willing to travel for the {}?",
    "Punkte [{}]",
]


def by_option(rng, orders):
    cells = rng.choice(WORDS)
    # Bare orders count from the best. Only wording can say otherwise.
    heading = rng.choice(QUESTIONS + ["{}"] * 4 * (cells[0] != "4"))
    return [heading.format(o) for o in OPTIONS], [
        [cells[order.index(o)] for o in OPTIONS] for order in orders
    ]


def by_place(rng, orders):
    heading = rng.choice(["Choice {}", "rank{}", "Plan [Preference {}]", "Wahl {}"])
    spare = rng.choice([[], ["skipped"], ["leer", "leer"]])
    return [heading.format(n + 1) for n in range(4 + len(spare))], [
        order + spare for order in orders
    ]


def in_one_cell(rng, orders):
    mark, step = rng.choice([" > ", ";", ", ", " "]), rng.choice([1, 1, -1])
    heading = rng.choice(["ranking", "Reihenfolge"]) if step > 0 else "From least to most urgent"
    return [heading], [[mark.join(order[::step])] for order in orders]


def by_pair(rng, orders):
    pairs, join = list(combinations(OPTIONS, 2)), rng.choice([" vs ", "_"])
    first, second = rng.choice([(0.8, 0.3), (3, "1/5"), (-5, 3), (0, 2), (1, 2), (1, 0), (0, 1)])
    rows = [[first if o.index(a) < o.index(b) else second for a, b in pairs] for o in orders]
    return [join.join(pair) for pair in pairs], rows


def written(rng, orders):
    """The orders in some layout, among whatever else an export may hold."""
    counted = rng.random() < 0.15
    distinct = [list(order) for order in dict.fromkeys(map(tuple, orders))] if counted else orders
    shape = rng.choice([by_option, by_option, by_option, by_place, in_one_cell, by_pair])
    top, rows = shape(rng, distinct)
    before = {
        "Timestamp": STAMP.format,
        rng.choice(["expert", "Your full name", "Teilnehmer"]): "Crew {}".format,
        "Years of service": lambda _n: rng.randint(2, 9),
    }
    after = {"_index": lambda n: n + 1, "form_complete": lambda _n: 2, "Comments": lambda _n: ""}
    before, after = (
        {h: f for h, f in side.items() if rng.random() < 0.4} for side in (before, after)
    )
    if counted:
        before, after = {}, {rng.choice(["voters", "count"]): lambda n: orders.count(distinct[n])}
    rows = [
        [*(f(n) for f in before.values()), *row, *(f(n) for f in after.values())]
        for n, row in enumerate(rows)
    ]
    return as_csv([*rng.choice([[], [], [["Flood works, May"]]]), [*before, *top, *after], *rows])


def test_a_known_panel_is_read_rightly_or_asks_in_every_layout_and_wording():
    unasked = 0
    for seed in range(300):
        rng = random.Random(seed)
        orders = [rng.sample(OPTIONS, 4) for _ in range(rng.randint(4, 9))]
        text = written(rng, orders)
        try:
            readings = [read(text)]
            unasked += 1
        except ChoiceNeeded as needed:
            readings = (read(text, **way.choices) for way in needed.candidates if not way.outcome)
        assert any(not each.rated and orders_in(each) == sorted(orders) for each in readings), text
    assert 20 < unasked < 150


@pytest.mark.parametrize(
    ("text", "settles"),
    [
        ("Punkte\nexpert,A,B,C\ne1,3,2,1", {"values": "ranks", "scale": "1,3"}),
        ("expert,A,B,C\ne1,3,2,1\nHere 3 is the best", {"values": "ranks", "scale": "1,3"}),
        ("expert,A score,B score,C score\ne1,3,2,1", {"values": "ranks", "scale": "1,3"}),
        ("expert,A,B,C\ne1,1,2,0\ne2,0,0,1", {"values": "ranks", "blank": "0"}),
        ("expert,A,B,C\ne1,5,0,3\ne2,4,1,0", {"scale": "0,5"}),
        ("expert,A,B\ne1,4,99\ne2,5,2", {"blank": "99", "scale": "1,5"}),
        ("expert,A,B\ne1,4,6 - Weiß nicht\ne2,5,2", {"blank": "6 - Weiß nicht", "scale": "1,5"}),
        ("expert,A,B\ne1,4,weiter\ne2,5,2", {"blank": "weiter", "scale": "1,5"}),
        ("expert,A,B\ne1,gut,mies\ne2,gut,mittel", {"words": "mies=1,mittel=2,gut=3"}),
        ("expert,Alter,A,B\ne1,41,5,2\ne2,57,4,4", {"columns": "3-4", "scale": "1,5"}),
        (
            "expert,A,B\ne1,5,2\ne2,4,1\nMittel,4.5,1.5\nStreuung,1,1",
            {"rows": "2-3", "scale": "1,5"},
        ),
        ("Points (3 = best),A,B,C\ne1,3,2,1", {"values": "ranks", "scale": "1,3"}),
        ("voter,1st choice,2nd choice\nv1,2,1\nv2,2,1", {"roles": "2=place,3=place"}),
        ("expert,ranking\ne1,A < B\ne2,A < B", {"values": "ranks", "scale": "1,2"}),
        ("Reihe,Stimmen\nA>B,2\nB>A,40", {"count_column": "2"}),
        ("A,B,C,Stimmen\n1,2,3,2\n3,2,1,40", {"columns": "1-3", "count_column": "4"}),
        ("Plan,Ann,Bo\nA,1,3\nB,2,1\nC,3,2", {"roles": "1=option"}),
        (
            "Wer,Was,Rang\nAnn,A,1\nAnn,B,2\nBo,A,2\nBo,B,1",
            {"roles": "1=name,2=option", "values": "ranks"},
        ),
        ("Wer,Ziel,A,B\ne1,Zeit,4,2\ne1,Geld,1,5", {"roles": "1=name,2=criterion", "scale": "1,5"}),
        ("expert,A vs B,B vs C\ne1,1/3,1/2", {"values": "ratios", "scale": "1/9,9"}),
        ("expert,R1 A,R1 B,R2 A,R2 B\ne1,5,4,2,4", {"columns": "4-5", "scale": "1,5"}),
        ("expert,A_R1,B_R1,A_R2,B_R2\ne1,5,4,2,4", {"columns": "4-5", "scale": "1,5"}),
        ("expert,A,B,C\ne1,3,2,1\nHigher wins", {"values": "ranks", "scale": "1,3"}),
        ("expert,A,B,C,\ne1,3,2,1,Higher wins", {"values": "ranks", "scale": "1,3"}),
        ("expert,A,B,C,Key\ne1,3,2,1,best = 3", {"values": "ranks", "scale": "1,3"}),
        ("专家,A,B,C\n甲,3,2,1\n数字越大越好", {"values": "ranks", "scale": "1,3"}),
        ("专家,公园重要程度,泳池重要程度\n甲,2,1", {"values": "ranks", "scale": "1,2"}),
        ("Experto,Interés Vado,Interés Dique\ne1,2,1", {"values": "ranks", "scale": "1,2"}),
        ("id,Empiece por lo prescindible\n1,A;B\n2,B;A", {"values": "ranks", "scale": "1,2"}),
        ("序号,请由次要到主要排列\n1,甲→乙\n2,乙→甲", {"values": "ranks", "scale": "1,2"}),
        ("id,1.ª opción,2.ª opción\n1,En blanco,\n2,A,B", {"blank": "En blanco"}),
        ("Votos,ranking\n1,A>B\n2,A>B\n3,B>A", {"count_column": "1"}),
        (
            "How much better is the column?\n,A,B\nA,1,1/5\nB,5,1",
            {"values": "ratios", "scale": "9,1/9"},
        ),
        ("expert,Q[A],Q[B]\ne1,A4,A2\ne2,A3,A1", {"words": "A1=1,A2=2,A3=3,A4=4"}),
        ("expert,A,B\ne1,****,*\ne2,***,**", {"words": "*=1,**=2,***=3,****=4"}),
        ("expert,Worst,Best\ne1,A,B\ne2,B,A", {"values": "ranks", "scale": "1,2"}),
        ("expert,R1_A,R1_B,R2_A,R2_B\ne1,5,4,2,4", {"columns": "4-5", "scale": "1,5"}),
    ],
)
def test_a_doubt_offers_what_settles_it_and_every_offer_reads(text, settles):
    ways = offered(text)
    assert settles in ways
    assert all(read(text, **choices).experts for choices in ways)


@pytest.mark.parametrize(
    "text",
    [
        "expert,Years of service,A,B\ne1,9,7,4\ne2,10,8,5",
        "Experto,Experiencia,A,B\ne1,9,7,4\ne2,10,8,5",
        "专家,工作年限,公园,泳池\n甲,9,7,4\n乙,10,8,5",
        "expert,A,B\ne1,8,10 - Cannot say\ne2,7,3",
        "expert,A,B\ne1,8,2\ne2,7,3\nMax,8,3",
    ],
)
def test_a_scale_does_not_settle_a_doubt_about_something_else(text):
    assert doubt(text, scale="0,10").choice != "scale"


def test_words_that_have_no_likely_order_are_listed():
    needed = doubt("expert,A,B\ne1,eins,zwei\ne2,drei,eins\ne3,vier,vier")
    assert all(word in str(needed) for word in ("eins=", "zwei=", "drei=", "vier="))


@pytest.mark.parametrize(
    "text",
    [
        'Timestamp,Did you come in order?\n2026-03-02,"Yes, on foot"\n2026-03-03,"Yes, by boat"',
        "name,Skills\nAnn,Aid;Radio;\nBo,Radio;\nCy,Aid;Radio;Boats;",
    ],
)
def test_a_single_choice_and_ticked_boxes_are_no_ranking(text):
    with pytest.raises(InputError, match="no rankings, scores or pairs"):
        read(text)


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("专家,排序\n甲,A＞B＞C\n乙,A>B>C", {}),
        ("专家,排序\n甲,A、B、C\n乙,A、B、C", {"columns": "2", "values": "ranks"}),
        ("الخبير;الترتيب\nأ;A، B، C\nب;A، B، C", {"columns": "2", "values": "ranks"}),
        ("الخبير;A;B;C\nأ;٨٫٥;٤;٣٫٥\nب;۹;８;١", {"scale": "0,10"}),
        ("序号,第二选择,第一选择,第三选择\n1,B,A,C\n2,B,A,C", {}),
        ("方案,专家1,专家2\nA,9,8\nB,5,6\nC,1,2", {"scale": "0,10"}),
        ("Experto,Ronda,A,B,C\nE1,1,3,2,1\nE2,1,3,2,1\nE1,2,1,2,3\nE2,2,1,2,3", {}),
        (
            "Status,DistributionChannel,Q1_1,Q1_2,Q1_3\nTipo,Canal,A,B,C\n"
            '"{""ImportId"":1}",,,,\nVista previa,preview,3,2,1\nIP,email,1,2,3\nIP,email,1,2,3',
            {"values": "ranks"},
        ),
    ],
)
def test_the_signs_and_headings_of_other_languages_are_read(text, choices):
    assert orders_in(read(text, **choices)) == [["A", "B", "C"]] * 2


def test_a_round_is_an_option_where_nobody_has_a_second_row():
    assert read("Experto,Ronda,Cádiz\nE1,1,2\nE2,2,1").alternatives == ("Ronda", "Cádiz")


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("2026-10-02 08:00", "2026-09-30 09:00"),
        ("10/2/2026 8:00", "9/30/2026 9:00"),
        ("02.10.2026", "30.09.2026"),
        ("4/5/2026 1:00:00 p. m.", "4/5/2026 12:30:00 p. m."),
        ("2026/5/4 下午1:00", "2026/5/4 上午11:00"),
        ("2026/05/04 1:00:00 م", "2026/05/04 11:00:00 ص"),
    ],
)
def test_the_last_answer_is_the_latest_wherever_its_row_is(later, earlier):
    wide = f"Sent;name;A;B\n{later};e1;1;2\n{earlier};e1;2;1"
    long = f"Sent;name;a;b;preference\n{later};e1;A;B;0.9\n{earlier};e1;A;B;0.2"
    for text in wide, long:
        assert orders_in(read(text, repeats="last")) == [["A", "B"]]
        assert orders_in(read(text, repeats="first")) == [["B", "A"]]


def test_dates_that_could_run_either_way_are_asked_about():
    text = "Sent,name,A,B\n4/5/2026,e1,1,2\n5/4/2026,e1,2,1"
    [by_rows] = offered(text, repeats="last")
    assert answers(text, repeats="last", **by_rows) == {"e1": {"ranking": ["B", "A"]}}


@pytest.mark.parametrize(
    "text",
    [
        "e1,A,B\nA,0.5,0.8\nB,0.2,0.5\ne2,B,A\nB,0.5,0.1\nA,0.9,0.5",
        "expert,A,B\ne1,1,2\n\nexpert,B,A\ne2,2,1",
    ],
)
def test_a_second_table_with_its_columns_in_another_order_is_refused(text):
    with pytest.raises(InputError, match="row 4: these are the headings again"):
        read(text)


@pytest.mark.parametrize("top", ["0 = full trust\nfrom,to,trust", "de,a,desconfianza"])
def test_trust_that_may_run_backwards_is_asked_about(top):
    with pytest.raises(ChoiceNeeded, match="which end is best"):
        read_trust(f"{top}\ne1,e2,0.9\ne2,e3,0.1")


def test_a_hidden_sheet_and_a_stray_name_are_noted():
    rows = [["expert", "ranking"], ["e1", "A>B"], ["e2", "B>A"], ["e3", "A>B"], ["e4", "ask me"]]
    said = notes(workbook(hidden=["Old"], New=rows, Old=rows))
    assert "Hidden sheets were left out: 'Old'" in said
    assert "counted as alternatives: 'ask me'" in said


def test_a_count_makes_that_many_ballots():
    reading = read("ranking,voters\nA>B,2\nB>A,40\nA=B,0", count_column="2")
    assert orders_in(reading) == [["A", "B"]] * 2 + [["B", "A"]] * 40
    with pytest.raises(InputError, match="over the limit of 20,000"):
        read("ranking,voters\nA>B,999999999999", count_column="2")


def scored(titles):
    rows = [["Ann", 7, 3, 5, 9], ["Bo", 6, 6, 2, 10], ["Cy", 8, 1, 5, 9]]
    return as_csv([["expert", *titles], *(row[: len(titles) + 1] for row in rows)])


@pytest.mark.parametrize(
    "titles",
    [
        ["Q1", "Q2", "Q3"],
        ["Rate the ford", "Rate the weir"],
        ["ford_mark", "weir_mark", "levee_mark"],
        ["Ford (1-10)", "Weir (1-10)"],
        ["方案甲", "方案乙", "方案丙"],
    ],
)
@pytest.mark.parametrize("values", ["scores", "ratings"])
def test_a_scale_does_not_make_an_option_of_a_column_headed_unlike_the_rest(titles, values):
    table, said = scored([*titles, "Tenure"]), {"scale": "1,10", "values": values}
    without, _whole = doubt(table, **said).candidates
    assert len(read(table, **said, **without.choices).alternatives) == len(titles)


@pytest.mark.parametrize("titles", [OPTIONS, ["Plan A", "Plan B", "Wait"], ["Q1", "Q2", "Q3"]])
def test_plain_headings_need_only_the_scale(titles):
    assert list(read(scored(titles), scale="1,10").alternatives) == titles


def test_an_option_headed_unlike_the_rest_can_be_kept_without_a_background_column():
    titles = "expert,Plan A,Plan B,Plan C,Plan D,Wait,Age\n"
    table = titles + "Ann,7,3,5,9,2,40\nBo,6,6,2,10,4,51"
    assert [way["columns"] for way in offered(table, scale="0,100")] == ["2-5", "2-6", "2-7"]
