"""Sentences are whole, and are made for whoever reads them."""

import ast

import pytest

from decisions.method.errors import InputError, place
from decisions.words import Message, _, exact_percent, isolated, later, later_plural, listed
from scripts import sentences

# What only an operator or a researcher reads, in a terminal.
PLAIN_ENGLISH = ("lsgdm_site", "decisions/simulation")


def assembled(node):
    if isinstance(node, ast.IfExp | ast.BoolOp):
        return any(map(assembled, ast.iter_child_nodes(node)))
    joined = isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("format", "join")
    return joined or isinstance(node, ast.JoinedStr | ast.BinOp)


def test_no_sentence_is_assembled_from_parts():
    calls = list(sentences.calls(sentences.modules()))
    places = [(file.relative_to(sentences.ROOT).as_posix(), call) for file, _, call in calls]
    found = [
        f"{file}:{call.lineno}"
        for file, call in places
        if assembled(call.args[0]) and not file.startswith(PLAIN_ENGLISH)
    ]
    assert (len(calls) > 300, found) == (True, [])


@pytest.mark.parametrize(
    ("items", "style", "said"),
    [
        ("A", "and", "A"),
        ("AB", "or", "A or B"),
        ("ABC", "and", "A, B and C"),
        ("ABCDE", "and", "A, B, C and 2 more"),
    ],
)
def test_lists(items, style, said):
    assert listed(items, style, most=3) == said


def test_a_share_that_was_set_keeps_its_decimals():
    assert [*map(exact_percent, (0.5, 0.125, 2 / 3))] == ["50%", "12.5%", "66.67%"]


def test_values_stay_text_and_keep_their_direction():
    assert _("%(a)s, then %(b)s", a="%(b)s", b=isolated("قوارب")) == "%(b)s, then \u2068قوارب\u2069"


def test_a_message_is_stored_and_read_back_with_all_that_it_holds():
    with pytest.raises(InputError) as raised, place(later("row %(number)s", number=2)):
        names = ["A", later("another")]
        raise InputError(
            later_plural("%(count)s: %(n)s", "%(count)s of them: %(n)s", 1200, n=names)
        )
    stored = raised.value.message.as_json()
    assert str(Message.from_json(stored)) == "row 2: 1,200 of them: A and another"
