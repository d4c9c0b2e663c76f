import json
from dataclasses import fields, replace

import numpy as np
from pytest import approx

from decisions.method.analysis import analysis_json, round_json, summary_json
from decisions.method.answers import renamed
from decisions.method.frozen import freeze, thaw
from decisions.method.result import Outcome
from decisions.method.words import explanation, headline
from tests.method.meetings import FOLLOW, HOLD, by_scores, camps, first, random_panel, rules, then


def test_a_round_names_experts_and_alternatives():
    one = by_scores(camps(AB=3, BA=1), "AB", clusters=1, advice="halfway", cluster_threshold=0.7)
    analysis = analysis_json([one, then(one, {"BA0": HOLD})], ["From a file."], {"firm": True})
    assert analysis["experts"] == ["AB0", "AB1", "AB2", "BA0"]
    assert (analysis["notes"], analysis["insight"]) == (["From a file."], {"firm": True})
    opening, revision = analysis["rounds"]
    assert opening["collective"] == [[0.5, 0.75], [0.25, 0.5]]
    assert opening["clusters"] == [analysis["experts"]]
    assert opening["consensus"]["experts"]["BA0"] == 0.25
    assert (opening["advice"], opening["conduct"]) == ({"BA0": [["A", "B", 0.375]]}, {})
    assert revision["flags"] == {"BA0": ["refusal"]}
    assert revision["conduct"]["BA0"] == approx(
        {"refusal": 1, "drift": 0, "sinking": 0, "altruism": 0, "factor": 0.2}
        | {"asked": 0.375, "shortfall": 0.375}
    )


def test_a_summary_has_the_whole_outcome_and_names_no_expert():
    answers = {"Expert 1": {"pairs": [["A", "B", 1], ["B", "A", 1]]}}
    summary = summary_json(replace(first(answers, "AB"), alternatives=("Boats", "Medics")))
    assert {field.name for field in fields(Outcome)} <= summary.keys()
    assert summary["ranking"] == [["Boats", "Medics"]]
    assert "Expert 1" not in json.dumps(summary)


def test_a_note_is_said_once_with_its_round():
    trust = [("AB0", "nobody", 1)]
    one = first(camps(AB=2), "AB", trust)
    (note,) = analysis_json([one, then(one, {}, trust=trust)])["notes"]
    assert note.startswith("Round 1: Trust statements")


def test_a_meeting_full_of_changes_plays_the_same_from_frozen_results():
    for seed in range(25):
        rng = np.random.default_rng(seed)
        answers, trust = random_panel(seed, 8, "ABCDE")
        preset = ["default", "paper"][seed % 2]
        result = first(answers, "ABCDE", trust, seats=12, preset=preset, cluster_threshold=0.9)
        for step in range(5):
            offered = rng.permutation(list("ABCDE"))[: rng.integers(2, 6)].tolist()
            fresh, trust = random_panel(100 * seed + step, 12, "ABCDE")
            choices = {e: [a, a, FOLLOW, HOLD, {"abstain": True}] for e, a in fresh.items()}
            answers = {
                e: renamed(each[rng.integers(5)], dict(zip(offered, offered, strict=True)))
                for e, each in choices.items()
                if e != "e0" and rng.random() < 0.7
            }
            changes = {name: rng.random() < 0.2 for name in ("fresh_look", "excused", "recluster")}
            changes |= {"trust": trust, "waived": ("e1",), "removed": (f"e{2 + step}",)}
            changes["settings"] = rules(preset=preset, cluster_threshold=rng.choice([0.9, 0.95]))
            stored = thaw(freeze(result))
            result = then(result, answers, offered, **changes)
            written = json.dumps(round_json(result), allow_nan=False)
            assert json.dumps(round_json(then(stored, answers, offered, **changes))) == written
            assert result.weights.sum() == approx(1)
            for values in (result.opinions, result.free):
                assert ((values >= 0) & (values <= 1)).all()
            summary = summary_json(result)
            assert "None" not in " ".join([headline(summary), *explanation(summary)])


def test_free_answers_and_advice_are_stored_only_where_they_say_something():
    plain = first(camps(ABC=12))
    advice = replace(plain.advice, values=np.where(np.eye(12, 3), 0.6, np.nan))
    full = replace(plain, free=1 - plain.opinions, advice=advice)
    assert len(freeze(full)) - len(freeze(plain)) > 2 * plain.opinions.nbytes
    for result in plain, full:
        thawed = thaw(freeze(result))
        assert np.array_equal(thawed.free, result.free)
        assert np.array_equal(thawed.advice.values, result.advice.values, equal_nan=True)


def test_thawing_restores_tuples_and_settings():
    result = first(camps(ABC=7, BAC=5), weight_limit="none")
    thawed = thaw(freeze(result))
    assert (thawed.experts, thawed.settings) == (result.experts, result.settings)
    assert (thawed.outcome.ranking, thawed.outcome.focus) == (((0,), (1,), (2,)), ((0, 1),))
