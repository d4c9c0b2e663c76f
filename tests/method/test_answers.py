import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decisions.method.answers import check_answer, renamed
from decisions.method.errors import InputError
from tests.method.meetings import camps, first, then

OPTIONS = ("Boats", "Medics", "Scouts")
PAIR = ["Boats", "Medics", 0.7]


def test_an_answer_is_normalised():
    data = {
        "ranking": [["Boats"], ("Medics", "Scouts")],
        "reason": " Road\0 open\ud800 ",
        "new": [],
    }
    assert check_answer(data, OPTIONS, first=True) == {
        "ranking": ["Boats", ["Medics", "Scouts"]],
        "reason": "Road open?",
    }


def test_a_blank_score_is_no_score():
    data = {"scores": {"Boats": 0, "Medics": None, "Scouts": 5}, "scale": [0, 5]}
    assert check_answer(data, OPTIONS, first=True)["scores"] == {"Boats": 0, "Scouts": 5}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "must be an object"),
        ({}, "is empty"),
        ({"reason": "why"}, "is empty"),
        ({"rankng": []}, "did you mean 'ranking'"),
        ({"ranking": ["Boats"], "hold": True}, "not both ranking and hold"),
        ({"ranking": []}, "ranking is empty"),
        ({"ranking": "Boats"}, "must be a list"),
        ({"ranking": ["Boats", []]}, "empty tie"),
        ({"ranking": ["Boats", ["Medics", "Boats"]]}, "'Boats' twice"),
        ({"ranking": ["Boat"]}, "did you mean 'Boats'"),
        ({"ranking": [[["Boats"]]]}, "not an alternative"),
        ({"ranking": ["Scouts"], "among": ["Boats", "Medics"]}, "not an alternative"),
        ({"ranking": ["Boats"], "among": ["Boats"]}, "at least two"),
        ({"pairs": [PAIR[:2]]}, "must be \\[a, b, value\\]"),
        ({"pairs": [["Boats", "Boats", 0.5]]}, "with itself"),
        ({"pairs": [["Boats", "Medics", 1.1]]}, "from 0 to 1, not 1.1"),
        ({"pairs": [["Boats", "Medics", float("nan")]]}, "not nan"),
        ({"pairs": [["Boats", "Medics", True]]}, "not True"),
        ({"pairs": [PAIR, ["Boats", "Medics", 0.2]]}, "two values"),
        ({"ratios": [["Boats", "Medics", 10]]}, "from 1/9 to 9"),
        ({"scores": {"Boats": 1, "Medics": 2}}, "need a scale"),
        ({"scores": {"Boats": 1, "Medics": 1}, "scale": [1, 1]}, "low to high"),
        ({"scores": {"Boats": 1, "Medics": 6}, "scale": [0, 5]}, "'Medics' must be .* 0 to 5"),
        ({"scores": {"Boats": 1}, "scale": [0, 5]}, "at least two"),
        ({"pairs": [PAIR], "scale": [0, 5]}, "only with scores"),
        ({"follow": 2.5}, "from 0 to 2"),
        ({"hold": False}, "must be true"),
        ({"abstain": True, "new": [PAIR]}, "abstains"),
        ({"hold": True, "reason": 5}, "must be text"),
        ({"hold": True, "reason": "x" * 2001}, "limit is 2000"),
    ],
)
def test_a_bad_answer_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        check_answer(data, OPTIONS, first=False)


@pytest.mark.parametrize("data", [{"follow": 0}, {"hold": True}])
def test_there_is_nothing_to_follow_or_hold_at_first(data):
    assert check_answer(data, OPTIONS, first=False) == data
    with pytest.raises(InputError, match="cannot be a first answer"):
        check_answer(data, OPTIONS, first=True)


def test_renaming_maps_labels_and_cuts_the_rest():
    answer = {
        "ranking": ["C", ["A", "C2"], ["B", "D"]],
        "scores": {"A": 1, "B": 0, "C": 2},
        "among": ["A", "B", "C"],
        "new": [["A", "C", 0.1], ["D", "A", 0.2]],
        "reason": "A",
    }
    assert renamed(answer, {"A": "a", "B": "b", "D": "d"}) == {
        "ranking": ["a", ["b", "d"]],
        "scores": {"a": 1, "b": 0},
        "among": ["a", "b"],
        "new": [["d", "a", 0.2]],
        "reason": "A",
    }


labels = st.sampled_from("ABC")
atoms = labels | st.none() | st.booleans() | st.floats() | st.integers(0, 2) | st.text(max_size=2)
values = (
    st.recursive(atoms, lambda inner: st.lists(inner, max_size=3), max_leaves=5)
    | st.lists(st.tuples(labels, labels, atoms), max_size=2)
    | st.dictionaries(labels, atoms)
)
FIELDS = "ranking pairs scores ratios follow hold abstain scale among new reason"


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.dictionaries(st.sampled_from(FIELDS.split()), values, min_size=1, max_size=2))
def test_anything_is_either_refused_in_one_line_or_playable(data):
    try:
        answer = check_answer(data, "ABC", first=False)
    except InputError as error:
        assert "\n" not in str(error)
        return
    stored = json.loads(json.dumps(answer, allow_nan=False))
    assert check_answer(stored, "ABC", first=False) == answer
    result = then(first(camps(ABC=2)), {"ABC0": answer, "late": answer})
    assert ((result.opinions >= 0) & (result.opinions <= 1)).all()
