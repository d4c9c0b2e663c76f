"""Console, seats, projector, brief and record must all tell of the model's meeting."""

import html
import json
import re

import pytest

from decisions.reports.record import first_difference, read_record
from tests.stateful.model import Said

SMALLEST_SHOWN = 3
SHARED = (
    "meeting",
    "alternatives",
    "round",
    "result",
    "withheld",
    "reasons",
    "updates",
    "decision",
)
FIGURES = ("round", "verdict", "leader", "rival", "backing", "ranking", "scores", "took_part")


def _only(fields, state):
    return {name: state.get(name) for name in fields}


def _is_withheld(model):
    return bool(model.results) and len(model.holders) < SMALLEST_SHOWN


def check_states(model, console, screen, seats):
    _check_console(model, console)
    expected = _only(SHARED, console)
    if _is_withheld(model):
        expected |= {"result": None, "reasons": [], "round": console["round"] | {"focus": []}}
        expected["withheld"] = {"round": model.results[-1].number}
    if model.decision:
        assert _only(model.decision, screen["decision"]) == model.decision
        expected["decision"] = screen["decision"]
    assert _only(SHARED, screen) == expected
    assert screen["answered"] == console["answered"]
    for seat, state in seats.items():
        assert _only(SHARED, state) == expected, seat
        _check_seat(model, seat, state)


def _check_console(model, console):
    assert _only(model.question, console["meeting"]) == model.question
    assert console["alternatives"] == [option.name for option in model.offered]
    assert [update["text"] for update in console["updates"]] == model.updates
    assert console["counts"]["seats"] == len(model.seated)
    if model.decision:
        assert _only(model.decision, console["decision"]) == model.decision
    if model.rounds:
        latest, shown = model.rounds[-1], console["round"]
        assert (shown["number"], shown["voided"] is not None) == (latest.number, latest.voided)
        assert shown["status"] == ("open" if latest.open else "closed")
        answered = () if latest.voided else latest.said.keys() - model.removed
        assert console["answered"] == len(answered)
    if model.results:
        last, result = model.results[-1], console["result"]
        assert (result["round"], result["seats"]) == (last.number, last.seats)
        assert result["experts"] == len(last.holders)
        assert result["scores"].keys() == {option.name for option in last.options}
    else:
        assert console["result"] is None


def _check_seat(model, seat, state):
    current = model.open_round
    if current:
        said = model.standing_answers().get(seat)
        if said:
            assert Said.read(state["answer"], model.options) == said, seat
            assert state["entered"] == (seat in current.entered), seat
            if said.takes("ranking"):
                known = {option for _, about, _ in said.claims for option in about}
                known.update(*(past.options for past in model.results))
                unseen = {option.name for option in model.offered if option not in known}
                assert unseen <= set(state["unjudged"]), seat
        else:
            assert state["step"] != "answered", seat
            assert state["answer"] is None or seat in current.said, seat
    assert (state["opinion"] is not None) == (seat in model.holders), seat
    assert (state["group"] is not None) == (len(model.holders) >= SMALLEST_SHOWN), seat
    said = model.results[-1].counted.get(seat) if model.results else None
    said = said and said.about(model.offered)
    for form, about, value in said.claims if said else ():
        if form in ("pairs", "new"):
            a, b = map(model.offered.index, about)
            assert state["opinion"][a][b] == pytest.approx(value), seat


def check_reasons(model, listed, in_the_room):
    """`listed` is the moderator's list, which alone knows which side each is on."""
    found = sorted((r["round"], r["seat"], r["text"], r["hidden"]) for r in listed)
    assert found == sorted((*reason, reason[2] in model.hidden) for reason in model.reasons)
    latest = {seat: number for number, seat, _ in model.reasons if seat not in model.removed}
    audible = [r for r in listed if latest.get(r["seat"]) == r["round"] and not r["hidden"]]
    for side in in_the_room:
        texts = {reason["text"] for reason in audible if reason["side"] == side["option"]}
        assert set(side["texts"]) <= texts
        assert side["count"] == len(texts)


def check_record(model, record, console):
    assert first_difference(read_record(json.dumps(record).encode())) is None
    meeting = record["meeting"]
    assert _only(model.question, meeting) == model.question
    assert [(held["number"], held["voided"] is not None) for held in meeting["rounds"]] == [
        (past.number, past.voided) for past in model.rounds
    ]
    for past, held in zip(model.rounds, meeting["rounds"], strict=True):
        assert set(held["entered"]) - model.removed == past.entered - model.removed
        if past.voided:
            assert held["answers"].keys() == past.said.keys()
    if not model.results:
        assert record["analysis"] is None
        return
    panel, analysis = record["panel"]["rounds"], record["analysis"]["rounds"]
    for past, answers, result in zip(model.results, panel, analysis, strict=True):
        assert result["alternatives"] == [option.name for option in past.options]
        stored = {seat: Said.read(a, model.options, past.options) for seat, a in answers.items()}
        assert stored == past.counted, f"round {past.number}"
        assert result["weights"].keys() == past.holders
    assert _only(FIGURES, analysis[-1]) == _only(FIGURES, console["result"])


def _words(page):
    text = html.unescape(re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", page))
    return " ".join(re.sub("[“”]", "", text).split())


def check_brief(model, page, console, for_a_seat=False):
    brief = _words(page)
    assert model.question["title"] in brief
    if model.decision:
        assert model.decision["choice"] in brief
        assert model.decision["reason"] in brief
    if model.results:
        told = _words(console["result"]["headline"]) in brief
        # The result that stood at the decision may have had the same headline as a withheld one.
        if model.decision and model.decision["round"] != model.results[-1].number:
            assert told or (for_a_seat and _is_withheld(model))
        else:
            assert told != (for_a_seat and _is_withheld(model))
