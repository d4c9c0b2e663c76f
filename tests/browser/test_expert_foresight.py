"""What a phone works out with no signal is what the server would, on the same generated cases."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import orjson
import pytest

from decisions import words
from decisions.kinds.choose.positions import Positions
from decisions.kinds.options import Options
from decisions.kinds.parts import Asked
from decisions.method.panel import RoundInput
from decisions.method.rounds import play_round
from decisions.method.settings import Settings, preset
from tests.support.phone import seated

STRENGTHS = [0, 0.2, 0.4, 0.5, 0.6, 0.8, 1]
CRITERIA = {"name": "Lives", "weight": 2}, {"name": "Cost", "weight": 1}


@pytest.fixture
def script(site, meeting, new_page):
    """Calls a function of the scripts that a phone is served, once for each list of arguments."""
    page = seated(new_page, site, meeting)[0].page
    run = """async ([path, name, cases]) => {
        const main = document.querySelector("script[src*='expert/main']").src;
        const module = await import(new URL(`../${path}`, main));
        return JSON.stringify(JSON.parse(cases).map((given) => module[name](...given) ?? null));
    }"""

    def call(path, name, cases):
        text = orjson.dumps(cases, option=orjson.OPT_SERIALIZE_NUMPY).decode()
        return orjson.loads(page.evaluate(run, [path, name, text]))

    return call


def sent(result, offered, settings):
    """Of each advised expert, the part of their state that foresight reads."""
    every = dict.fromkeys([*result.alternatives, *offered])
    options = Options([{"key": key, "name": key, "withdrawn": key not in offered} for key in every])
    positions = Positions(Asked(options, settings.as_json(), None, None), result, ())
    focus = [[result.alternatives[i] for i in pair] for pair in result.outcome.focus]
    asking = {
        "kind": "revision",
        "focus": [pair for pair in focus if set(pair) <= set(offered)],
        "criteria": settings.criteria,
        "judging": settings.as_json() | {"by_heads": settings.by_heads},
    }
    shared = {"alternatives": offered, "round": asking, "unjudged": []}
    states = {expert: positions.of(row) | shared for expert, row in positions.row.items()}
    return {expert: state for expert, state in states.items() if state["advice"]}


def flags_for(result, offered, answers, settings):
    after = play_round(result, RoundInput(tuple(offered), answers, settings))
    return {expert: after.conduct.flags[after.experts.index(expert)] for expert in answers}


def any_ranking(draw, names):
    order = draw.sample(names, len(names))
    tied = [order[:2], *order[2:]] if draw.random() < 0.2 else order
    return {"ranking": tied[: draw.randint(1, len(tied))], "among": names}


def first_answer(draw, names):
    if draw.random() < 0.4:
        return any_ranking(draw, names)
    judged = names if draw.random() < 0.9 else names[1:]
    return {"pairs": [[a, b, draw.choice(STRENGTHS)] for a, b in combinations(judged, 2)]}


def answer_to_advice(draw, state):
    """Most set out along the advice, since that is where the rule has its edges."""
    names, way = state["alternatives"], draw.random()
    if way < 0.05:
        return {"hold": True}
    if way < 0.12:
        ratings = {c["name"]: {name: draw.randint(1, 5) for name in names} for c in CRITERIA}
        return {"criteria": ratings, "scale": [1, 5]}
    if way < 0.3:
        return any_ranking(draw, names if way < 0.28 else names[:2])
    share, pairs = draw.choice([0.2, 0.35, 0.5, 0.7, 1]), {}
    for a, b, to in state["advice"]:
        old = np.nan_to_num(state["opinion"][names.index(a), names.index(b)], nan=0.5)
        aim = old + share * (to - old) + draw.uniform(-0.06, 0.06)
        on_the_form = min(STRENGTHS, key=lambda p: abs(p - aim))
        pairs[a, b] = on_the_form if way < 0.7 else min(1, max(0, round(aim, 2)))
    if draw.random() < 0.2:
        pairs[draw.choice(list(combinations(names, 2)))] = draw.choice(STRENGTHS)
    return {"pairs": [[*pair, float(p)] for pair, p in pairs.items()]}


def rooms(draw, count, verdict_from):
    """Results with advice. In some an option has since come or gone, or came and went unjudged."""
    for _ in range(count):
        names = list("ABCDE")[: draw.randint(3, 5)]
        settings = Settings(
            verdict_from=verdict_from,
            criteria=CRITERIA,
            winners=draw.choice([1, 1, 2]) if len(names) > 3 else 1,
            advice=draw.choice(["least-change", "least-change", "halfway"]),
            refusal_threshold=draw.choice([0.5, 0.5, 0.2, 0.75]),
            cluster_threshold=draw.choice([0.8, 0.9]),
            clusters=draw.randint(1, 3),
        )
        answers = {f"e{at}": first_answer(draw, names) for at in range(40)}
        result = play_round(None, RoundInput(tuple(names), answers, settings))
        if draw.random() < 0.1:
            names = [*names, "Late"]
            result = play_round(result, RoundInput(tuple(names), {}, settings))
        yield result, draw.choice([names] * 6 + [[*names, "New"], names[:-1]]), settings


@pytest.mark.parametrize("rule", ["heads", "scores"])
def test_the_phone_warns_of_exactly_the_answers_that_the_method_flags_as_refusal(script, rule):
    draw, cases, flagged, spared = random.Random(1), [], [], 0
    for result, offered, settings in rooms(draw, 100, rule):
        states = sent(result, offered, settings)
        answers = {expert: answer_to_advice(draw, state) for expert, state in states.items()}
        flags = flags_for(result, offered, answers, settings)
        strict = flags_for(result, offered, answers, replace(settings, advice="halfway"))
        spared += sum(strict[expert][0] and not flags[expert][0] for expert in answers)
        cases += [[states[expert], answer] for expert, answer in answers.items()]
        flagged += flags.values()

    told = script("expert/refusal.js", "foreseen", cases)
    for (state, answer), said, flags in zip(cases, told, flagged, strict=True):
        if said == "unknown":
            offered = state["alternatives"]
            unjudged = state["standing"]["unseen"] or np.isnan(state["opinion"]).any()
            assert unjudged or answer["among"] != offered
        else:
            assert (said == "short") == flags[0], (state, answer)
            assert said != "follows" or not flags.any(), (state, answer)
    counts = Counter(told)
    assert min(counts["short"], counts["enough"]) > 300
    assert min(counts["follows"], spared) > 10


@pytest.mark.parametrize("rule", ["heads", "scores"])
def test_going_further_and_then_taking_any_side_on_the_dispute_is_never_flagged(script, rule):
    draw, offers = random.Random(2), 0
    for result, _, settings in rooms(draw, 20, rule):
        names = list(result.alternatives)
        states = sent(result, names, settings)
        moves = script("expert/moves.js", "further", [[state] for state in states.values()])
        answers = {expert: move for expert, move in zip(states, moves, strict=True) if move}
        for expert, answer in answers.items():
            focus, stated = states[expert]["round"]["focus"], answer.get("pairs", [])
            assert not [pair for pair in stated if set(pair[:2]) in map(set, focus)]
            answer["pairs"] = [*stated, *([*pair, draw.choice(STRENGTHS)] for pair in focus)]
        for expert, flags in flags_for(result, names, answers, settings).items():
            assert not flags.any(), (states[expert], answers[expert])
        offers += len(answers)
    assert offers > 100


def test_a_slip_of_the_hand_is_not_called_a_refusal(script):
    names, settings = ["A", "B", "C"], preset("default", 1)

    def pairs(*values):
        return {"pairs": [[*p, v] for p, v in zip(combinations(names, 2), values, strict=True)]}

    result = play_round(None, RoundInput(tuple(names), {"e": pairs(1, 0.8, 0.6)}, settings))
    result = replace(result, advice=replace(result.advice, values=np.array([[0.57, 0.4, np.nan]])))
    answer = pairs(0.8, 0.6, 0.6)
    assert not flags_for(result, names, {"e": answer}, settings)["e"][0]
    state = sent(result, names, settings)["e"]
    assert script("expert/refusal.js", "foreseen", [[state, answer]]) == ["enough"]


def test_lists_and_figures_are_worded_as_the_server_words_them(script):
    draw = random.Random(1)
    shares = [part / whole for whole in (7, 8, 40, 200, 5000) for part in range(whole + 1)]
    assert script("shared/words.js", "percent", [[s] for s in shares]) == [
        words.percent(share) for share in shares
    ]
    near = [[mark + draw.uniform(-0.01, 0.01), [mark]] for mark in (0.8, 2 / 3, 0.825) * 200]
    assert script("shared/words.js", "figure", near) == [words.figure(v, *t) for v, t in near]
    lists = [[f"Crew {at}" for at in range(size)] for size in (*range(11), 2000)]
    assert script("shared/words.js", "listed", [[names] for names in lists]) == [
        words.listed(names) for names in lists
    ]
    counts = [0, 12, 5000, 1234567]
    assert script("shared/words.js", "number", [[c] for c in counts]) == [
        words.number(count) for count in counts
    ]
