import json
from dataclasses import fields, replace

import pytest

from decisions.formats.panel_file import panel_from_json, panel_to_json
from decisions.formats.preflib import read_preflib, write_preflib
from decisions.method.errors import InputError
from decisions.method.panel import Panel, RoundInput
from decisions.method.settings import Settings
from tests.support.files import EXAMPLES, read

FLOOD = (EXAMPLES / "flood.json").read_text()
RANKINGS = (EXAMPLES / "rankings.toi").read_text()


def test_a_plain_meeting_has_a_plain_file():
    written, original = panel_to_json(panel_from_json(FLOOD.encode())), json.loads(FLOOD)
    assert written == original | {"settings": Settings(clusters=2).as_json()}


def test_every_field_of_a_round_survives_the_file():
    first = RoundInput(("A", "B"), {"e1": {"ranking": ["A"]}}, trust=(("e1", "e2", 0.5),))
    second = RoundInput(
        ("B", "C", "A"),
        {"e1": {"hold": True}, "e2": {"abstain": True}},
        Settings(weight_limit=None, seed=4),
        (),
        number=3,
        seats=0,
        fresh_look=True,
        excused=True,
        recluster=True,
        waived=("e1",),
        removed=("e3",),
        groups={"e1": "Fire"},
    )
    assert all(getattr(first, f.name) != getattr(second, f.name) for f in fields(RoundInput))
    third = RoundInput(second.alternatives, {}, second.settings)
    panel = Panel("T", (replace(first, seats=9), second, third, first), ("A note.",))
    assert panel_from_json(json.dumps(panel_to_json(panel)).encode()) == panel


@pytest.mark.parametrize(
    "change",
    [
        {"criteria": [{"name": "Cost"}]},
        {"criteria": [{"name": "Cost"}], "scale": [0, 10]},
        {"method_version": 1, "max_rounds": 9},
    ],
)
def test_a_setting_that_comes_or_goes_between_rounds_survives_the_file(change):
    plain = Settings(max_rounds=9)
    rounds = (RoundInput(("A", "B"), {}, each) for each in (plain, plain.changed(change), plain))
    panel = Panel("T", tuple(rounds))
    again = panel_from_json(json.dumps(panel_to_json(panel)).encode())
    assert [each.settings.as_json() for each in again.rounds] == [
        each.settings.as_json() for each in panel.rounds
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_is_read_as_its_panel_whatever_windows_did_to_it(encoding):
    record = f'{{"log": [], "panel": {FLOOD}}}'.encode(encoding)
    assert read(record, "record.json").panel == panel_from_json(FLOOD.encode())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"e2": {"follow": 1}', '"e1": {"follow": 1}', "'e1' is given twice"),
        ("0.75", "NaN", "NaN is not a number"),
        ("0.75", "1e999", "round 2, expert 'e3': follow must be"),
        ("0.75", "9" * 5000, "thousands of digits"),
        ("0.75", "[" * 40 + "]" * 40, "nested more than 32"),
        ("0.75", "0,75", "line 14, column 23: this is not valid JSON"),
        ('"e6": {"follow"', '"e7": {"follow"', "round 2, expert 'e7': follow cannot be a first"),
        ('"e6": {"follow"', r'"\ud800": {"follow"', "valid Unicode"),
        ('"trust"', '"trusts"', 'did you mean "trust"'),
        ('"e2", 0.9', '"e2", true', "trust, entry 1"),
        ('"e2", "e1", 0.8', '"e1", "e2", 0.8', "trust, entry 2: .* contradicts"),
        ('"Sandbag", "Shelter"],\n "s', '"Sandbag", "Sandbag"],\n "s', "'Sandbag' is listed twice"),
        ('"title"', '"changes": [{}, {"seats": -1}], "title"', "round 2: seats must be"),
        ('"title"', '"changes": [{}], "title"', "one object for each of 2 rounds"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_panel_file_is_refused_with_the_place(old, new, message):
    with pytest.raises(InputError, match=message):
        panel_from_json(FLOOD.replace(old, new).encode())


def test_brackets_in_text_are_not_nesting_and_other_fields_get_a_note():
    data = json.loads(FLOOD) | {"title": '\\"' + "[" * 99, "author": "x"}
    assert panel_from_json(json.dumps(data).encode()).notes == ("The field 'author' was not read.",)


def test_preflib_counts_become_experts_in_file_order():
    [given] = read(RANKINGS.replace("\n", "\r\n").encode("utf-8-sig"), "renamed.txt").panel.rounds
    assert list(given.answers) == [f"v{number}" for number in range(1, 13)]
    assert given.answers["v6"] == {"ranking": ["Evacuate", ["Sandbag", "Shelter"]]}
    assert given.answers["v12"] == {"ranking": ["Shelter"]}


@pytest.mark.parametrize(
    ("new", "message"),
    [
        ("1: 4", "line 12: alternative 4 is not in the header"),
        ("1: 3,{1,3}", "line 12: alternative 3 is ranked twice"),
        ("1: 1 2", "line 12: '1: 1 2' is not a count and order"),
        ("999999999999: 3", "line 12: .* over the limit of 20,000"),
        ("", "NUMBER VOTERS as '12', but there are 11"),
    ],
)
def test_a_faulty_preflib_file_is_refused_with_the_line(new, message):
    with pytest.raises(InputError, match=message):
        read_preflib(RANKINGS.replace("1: 3\n", new))


@pytest.mark.parametrize(
    ("ranking", "suffix"),
    [(["B", "A", "C"], "soc"), (["B"], "soi"), (["B", ["A", "C"]], "toc"), ([["A", "C"]], "toi")],
)
def test_preflib_is_written_with_the_narrowest_type_and_reads_back(ranking, suffix):
    rankings = [["A", "B", "C"], ["A", "B", "C"], ranking]
    name, text = write_preflib("Two\n1: lines", "ABC", rankings)
    assert name == f"rankings.{suffix}"
    assert [a["ranking"] for a in read_preflib(text).rounds[0].answers.values()] == rankings


def with_answer(answer):
    return {"alternatives": ["A", "B"], "rounds": [{"e1": {"ranking": ["A"]}, "e2": answer}]}


@pytest.mark.parametrize(
    "blank",
    [
        None,
        {},
        {"ranking": []},
        {"pairs": [], "reason": "I cannot say."},
        {"scores": {"A": 3, "B": None}, "scale": [0, 10]},
    ],
)
def test_a_blank_answer_is_absence_with_a_note(blank):
    panel = panel_from_json(with_answer(blank))
    assert list(panel.rounds[0].answers) == ["e1"]
    assert panel.notes == ("Round 1: Answers with no opinion were left out: 'e2'.",)


@pytest.mark.parametrize("slip", [{"rankng": []}, {"hold": False}, {"follow": 0}, "", ["A", "B"]])
def test_a_faulty_answer_is_not_taken_for_a_blank_one(slip):
    with pytest.raises(InputError, match="round 1, expert 'e2'"):
        panel_from_json(with_answer(slip))
