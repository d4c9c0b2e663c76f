"""Short ways to build and play panels in tests."""

from functools import partial
from itertools import pairwise

import numpy as np

from decisions.method.answers import check_answer
from decisions.method.opinions import pairs
from decisions.method.panel import RoundInput
from decisions.method.rounds import play_round
from decisions.method.settings import Settings

FOLLOW = {"follow": 1}
HOLD = {"hold": True}


def rules(**changes):
    return Settings().changed(changes)


def ranked(order):
    return {"ranking": list(order)}


def stated(values, alternatives="ABC"):
    """An answer that gives every pair, in the order AB, AC, BC."""
    ends = zip(*pairs(len(alternatives)), values, strict=True)
    return {"pairs": [[alternatives[i], alternatives[j], float(p)] for i, j, p in ends]}


def camps(**sizes):
    """`camps(ABC=2)` is two experts, ABC0 and ABC1, who rank A, B, C."""
    return {f"{order}{h}": ranked(order) for order, size in sizes.items() for h in range(size)}


def first(answers, alternatives="ABC", trust=(), seats=None, **settings):
    checked = {e: check_answer(answer, alternatives, first=True) for e, answer in answers.items()}
    given = RoundInput(tuple(alternatives), checked, rules(**settings), trust, seats=seats)
    return play_round(None, given)


by_scores = partial(first, verdict_from="scores")


def then(previous, answers, alternatives=None, **fields):
    """The next round, under the same settings and seats unless `fields` change them."""
    fields = {"settings": previous.settings, "seats": previous.seats} | fields
    given = RoundInput(tuple(alternatives or previous.alternatives), answers, **fields)
    return play_round(previous, given)


def everyone(result, answer):
    return dict.fromkeys(result.experts, answer)


def advised(result):
    asked = ~np.isnan(result.advice.values).all(axis=1)
    return [e for e, has in zip(result.experts, asked, strict=True) if has]


def of(result, expert, values):
    return values[result.experts.index(expert)]


def clusters(result):
    labels = result.clustering.labels
    return {frozenset(np.array(result.experts)[labels == k].tolist()) for k in set(labels)}


def random_panel(seed, m=12, alternatives="ABCD", statements=3):
    """Answers in every form, some incomplete, and trust that makes links of both kinds."""
    rng = np.random.default_rng(seed)
    n = len(alternatives)
    answers = {}
    for h in range(m):
        order = [alternatives[i] for i in rng.permutation(n)]
        chain = list(pairwise(order))
        answers[f"e{h}"] = [
            ranked(order[: rng.integers(1, n + 1)]),
            {"scores": {a: int(rng.integers(11)) for a in order}, "scale": [0, 10]},
            {"pairs": [[a, b, float(rng.random())] for a, b in chain]},
            {"ratios": [[a, b, int(rng.integers(1, 10))] for a, b in chain]},
            stated(rng.random(n * (n - 1) // 2), alternatives),
        ][rng.integers(5)]
    values = {}
    for a, b in rng.integers(m, size=(m * statements, 2)).tolist():
        values[a, b] = float(rng.choice([0, 0.1, 0.5, 0.7, 0.9, 1]))
        if rng.random() < 0.3:
            values[b, a] = values[a, b]
    return answers, [(f"e{a}", f"e{b}", value) for (a, b), value in values.items() if a != b]
