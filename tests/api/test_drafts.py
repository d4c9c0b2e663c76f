"""Checking a question before it is saved."""

import pytest


@pytest.mark.parametrize(
    ("question", "at_fault"),
    [
        ({"alternatives": ["A", "B"]}, []),
        ({"title": " ", "alternatives": ["A", "a"]}, ["title", "alternatives"]),
        ({"alternatives": ["A"], "settings": {"quorum": 60}}, ["alternatives", "quorum"]),
        ({"alternatives": ["A", "B"], "settings": {"winners": 2}}, ["winners"]),
        ({"alternatives": ["A", "B"], "settings": {"winners": 2}, "suggesting": True}, []),
        ({"criteria": ["Cost", "cost"]}, ["criteria"]),
        ({"kind": "rate", "scale": [1, 5], "settings": {"rule": "rand"}}, ["rule"]),
    ],
)
def test_the_check_names_each_field_for_which_a_question_is_refused(site, question, at_fault):
    moderator, question = site.moderator(), {"title": "Which?"} | question
    assert list(moderator.call("POST", "/questions/check", question)["problems"]) == at_fault
    assert moderator.request("POST", "/meetings", question).is_success == (not at_fault)
