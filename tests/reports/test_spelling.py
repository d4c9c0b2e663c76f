"""A record that is spelled a piece at a time reads as if it were spelled at once."""

import json

import orjson
import pytest

from decisions.reports.spelling import pieces

VALUES = [
    *(1, -1, 0.5, 1e-7, 2**63, True, None, "7", "a,1,b", [], {}),
    *([1], [1, 0.5], [0.5, 1], [0.5, -1, 0.5], {"a": 1}, {"a": 1, "b": 0.5}, [[0.5], {"é": 0.25}]),
]


@pytest.mark.parametrize("value", VALUES, ids=repr)
def test_both_spellings_are_those_of_the_whole(value):
    whole = {"é": value, "z": value, "panel": value, "analysis": {"rounds": [{"a": value}, value]}}
    filed = orjson.dumps(whole, option=orjson.OPT_SORT_KEYS)
    assert b"".join(pieces(whole)) == filed
    assert b"".join(pieces(whole, digested=True)) == orjson.dumps(
        json.loads(filed, parse_int=float)
    )
