"""Items to rate, as people paste them. Each is expected as (heading, item, note)."""

import io
import random

import pytest
import xlsxwriter

from decisions.formats.items import read_items
from decisions.method.errors import InputError

FORD, DEPOT, BOATS = "Close the ford.", "Move the depot.", "Launch the boats."
FILED = [("Roads", FORD, ""), ("Roads", DEPOT, ""), ("Water", BOATS, "")]
NOTED = [("Roads", FORD, "It rose 40 cm."), *FILED[1:]]
LONG = "Every crew that crosses the river after dark should carry a radio and"


def read(data, filename=""):
    return [(item.section, item.name, item.note) for item in read_items(data, filename).items]


@pytest.mark.parametrize(
    "marks",
    [
        *("||", "1. |2. |3. ", "1)\t|2)\t|3)\t", "(1) |(2) |(3) ", "3. |7. |12. ", "1\t|2\t|3\t"),
        *("1 |2 |3 ", "1.1 |1.2 |2.1 ", "a) |b) |c) ", "A. |B. |C. ", "i. |ii. |iii. "),
        *("•\t|•\t|•\t", "\uf0b7\t|\uf0b7\t|\uf0b7\t", "o\t|o\t|o\t", "- |- |- ", "* |* |* "),
        *("Q1. |Q2. |Q3. ", "R1\t|R2\t|R3\t", "Statement 1: |Statement 2: |Statement 3: "),
        *("> 1. |> 2. |> 3. ", "  1. |  2. |  3. ", "1、|2、|3、", "1.|2.|3.", " 9. |10. |11. "),
        *(
            "一、|二、|三、",
            "九、|十、|十一、",
            "（1）|（2）|（3）",
            "（一）|（二）|（三）",
            "①|②|③",
        ),
        *("١- |٢- |٣- ", "١. |٢. |٣. ", "أ- |ب- |ج- ", "１．|２．|３．"),
    ],
)
@pytest.mark.parametrize("between", ["\n", "\r\n\r\n"])
def test_a_lists_own_marks_are_dropped(marks, between):
    names = [FORD, DEPOT, BOATS]
    for texts in names, [name.rstrip(".") for name in names]:
        lines = [mark + name for mark, name in zip(marks.split("|"), texts, strict=True)]
        assert read(between.join(lines)) == [("", name, "") for name in texts]


@pytest.mark.parametrize(
    "names",
    [
        ["1.5 mg is the first dose", "2.5 mg is the second"],
        ["1 dose", "2 doses", "3 doses"],
        ["E. coli is tested for", "S. aureus is tested for"],
        ["- 5% budget", "+ 5% budget"],
        ["> 65 years", "> 80 years", "Any age"],
        ["Surgery: within a day", "Drainage - if it is safe, at once"],
        ["COPD", "Asthma", "HIV", "Pain"],
        ["Close the ford", "Move the depot.", "Launch the boats."],
        ['"Shelter" means a roof', 'Say "go"'],
        ["Item", "Outcome"],
        ["Only this one"],
        [f"{LONG} a lamp", "pH is measured daily"],
        ["أغلق المعبر", "转移仓库"],
        ["二、三级医院先撤离", "一次性关闭渡口"],
        ["1-day closure", "2-day closure"],
        ["注意水位", "Notable delays"],
    ],
)
def test_what_only_looks_like_a_mark_or_a_heading_stays(names):
    assert read("\n".join(names)) == [("", name, "") for name in names]


@pytest.mark.parametrize(
    "layout",
    [
        "Roads:\n{0}\n{1}\nWater:\n{2}",
        "# Roads\n{0}\n{1}\n\n## Water\n{2}",
        "**Roads**\n- {0}\n- {1}\n**Water**\n- {2}",
        "Roads\n=====\n{0}\n{1}\n\nWater\n-----\n{2}",
        "Roads\n1.\t{0}\n2.\t{1}\nWater\n3.\t{2}",
        "Roads\n\n1. {0}\n\n2. {1}\n\nWater\n\n1. {2}",
        "1. Roads\n1.1 {0}\n1.2 {1}\n2. Water\n2.1 {2}",
        "1.\tRoads\na.\t{0}\nb.\t{1}\n2.\tWater\na.\t{2}",
        "一、Roads\n1、{0}\n2、{1}\n二、Water\n1、{2}",
        "一、Roads\n（一）{0}\n（二）{1}\n二、Water\n（一）{2}",
        "1、Roads\n（1）{0}\n（2）{1}\n2、Water\n（1）{2}",
        "Roads：\n{0}\n{1}\nWater：\n{2}",
        "A. Roads\n1. {0}\n2. {1}\nB. Water\n3. {2}",
        "•\tRoads\no\t{0}\no\t{1}\n•\tWater\no\t{2}",
        "- Roads\n  - {0}\n  - {1}\n- Water\n  - {2}",
        "Roads\n    {0}\n    {1}\nWater\n    {2}",
        "Roads\n{0}\n{1}\n\nWater\n{2}",
        "Roads\t{0}\nRoads\t{1}\nWater\t{2}",
        "Roads\t{0}\n\t{1}\nWater\t{2}",
        "1\tRoads\t{0}\n2\tRoads\t{1}\n3\tWater\t{2}",
        "Roads\t{0}\nWater\t{2}\nRoads\t{1}",
        "No.\tStatement\nRoads\t\n1\t{0}\n2\t{1}\nWater\t\n3\t{2}",
    ],
)
def test_headings_are_told_from_items(layout):
    assert read(layout.format(FORD, DEPOT, BOATS)) == FILED


@pytest.mark.parametrize(
    "layout",
    [
        "Roads:\n{0}\nNote: {3}\n{1}\nWater:\n{2}",
        *(
            f"Roads:\n{{0}}\n{mark}{{3}}\n{{1}}\nWater:\n{{2}}"
            for mark in ("Nota: ", "注：", "备注:", "\u2067ملاحظة: ")
        ),
        "类别\t条目\t备注\nRoads\t{0}\t{3}\n\t{1}\nWater\t{2}",
        "Roads:\n{0}\nEvidence:\n{3}\n{1}\nWater:\n{2}",
        "Roads\n1. {0}\n\nEvidence: {3}\n\n2. {1}\n\nWater\n3. {2}",
        "Roads\n1. {0}\n{3}\n2. {1}\nWater\n3. {2}",
        "Roads\n1. {0}\n   - {3}\n2. {1}\nWater\n3. {2}",
        "# Roads\n• {0}\n    Note: {3}\n• {1}\n\n# Water\n{2}",
        "Roads:\n{0}\t{3}\n{1}\t\nWater:\n{2}",
        "Roads\t{0}\t{3}\nRoads\t{1}\t\nWater\t{2}\t",
        "Round 1\n\nItem\tDomain\tStatement\tEvidence\n1\tRoads\t{0}\t{3}\n2\t\t{1}\n3\tWater\t{2}",
    ],
)
def test_notes_go_with_their_items(layout):
    assert read(layout.format(FORD, DEPOT, BOATS, "It rose 40 cm.")) == NOTED


def test_an_email_is_unwrapped_and_its_greeting_reported_as_left_out():
    letter = (
        f"Dear all,\n\nPlease rate these by Friday.\n\n1. {LONG}\na lamp.\n2. {LONG}\n   GPS.\n"
        "\nBest regards,\nThe chair\n"
    )
    found = read_items(letter)
    assert [item.name for item in found.items] == [f"{LONG} a lamp.", f"{LONG} GPS."]
    around = ["Dear all,", "Please rate these by Friday.", "Best regards,", "The chair"]
    assert found.left_out == around


def test_a_sheet_is_read_as_a_workbook_as_csv_and_as_pasted_cells():
    rows = [("Section", "Item", "Notes"), *NOTED]
    with xlsxwriter.Workbook(book := io.BytesIO()) as workbook:
        sheet = workbook.add_worksheet()
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)
    assert read(book.getvalue(), "items.xlsx") == NOTED
    assert read("\n".join(map(";".join, rows)).encode(), "items.csv") == NOTED
    assert read(b"Wait, then go\nGo, then wait", "items.csv")[1] == ("", "Go, then wait", "")
    pasted = f'{FORD}\t"It is ""deep"",\nand fast"\n{DEPOT}\t'
    assert read(pasted) == [("", FORD, 'It is "deep", and fast'), ("", DEPOT, "")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "there is no item"),
        ("A:\nPain\n\nB:\npain", "line 5: 'pain' is listed twice"),
        ("Go\n" + "x" * 501, "line 2: the item .* is over 500 characters"),
        ("Go\nNote: " + "x" * 2001, "line 1: .* is over 2000"),
        ("Item\tNote\n\tDeep", "line 2: there is a note, but no item"),
        ("\n".join(f"Plan {n}" for n in range(301)), "301 items, over the limit of 300"),
        ("x\n" * 3001, "lines, over the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_list_that_will_not_do_is_refused_with_its_line(text, cause):
    with pytest.raises(InputError, match=cause):
        read_items(text)


def test_no_word_of_any_list_is_lost_without_a_word():
    rng = random.Random(0)
    starts = ["", "", "", "1. ", "2.\t", "a) ", "b) ", "- ", "•\t", "  ", "\t", "# ", "Note: "]
    ends = ["", "", ".", ":", ",", "\n", "\n---", "\tcell", f" {LONG}", "\n\nThanks"]
    for _ in range(1500):
        words = [f"{rng.choice('wW')}ord{n}x" for n in range(rng.randint(1, 7))]
        text = "\n".join(rng.choice(starts) + each + rng.choice(ends) for each in words)
        try:
            found = read_items(text)
        except InputError:
            continue
        kept = repr([(item.section, item.name, item.note) for item in found.items])
        assert [each for each in words if each not in kept + repr(found.left_out)] == [], text
