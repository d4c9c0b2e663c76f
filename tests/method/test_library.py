import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from decisions import method
from decisions.method import InputError, analyse

NAN = np.nan
RANKS = np.array([[1, 2, 3], [1, 3, 2], [2, 1, 3], [1, 2.5, 2.5]])


def test_ranks_scores_and_matrices_that_say_the_same_give_the_same_result():
    matrices = 0.5 + (RANKS[:, None, :] - RANKS[:, :, None]) / 4
    found = [
        analyse(ranks=RANKS),
        analyse(scores=3 - RANKS, scale=(0, 2)),
        analyse(preferences=matrices),
    ]
    for analysis in found:
        assert analysis.leader == "A1"
        assert analysis.latest.outcome.scores == pytest.approx([0.78125, 0.453125, 0.265625])


def test_names_trust_settings_and_later_rounds_reach_the_method():
    trust = np.full((4, 4), NAN)
    trust[1:, 0] = 1
    absent = np.full((4, 3), NAN)
    absent[2] = 1, 2, NAN
    analysis = analyse(
        ranks=RANKS, later=[absent], trust=trust, alternatives="xyz", experts="abcd", max_rounds=9
    )
    assert analysis.latest.answered.tolist() == [False, False, True, False]
    assert analysis.latest.weights.argmax() == 0
    assert analysis.latest.settings.max_rounds == 9
    assert "agrees on x" in repr(analysis)
    assert analysis.as_json()["insight"]["round"] == 2
    assert analysis.diagnostics()["links"]["cannot"][-1] == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "exactly one of"),
        ({"scores": RANKS}, "need a scale"),
        ({"scores": RANKS, "scale": (0, 2)}, "round 1, expert 'e1': the score of 'A3'"),
        ({"ranks": [1, 2]}, r"shape \(experts, alternatives\)"),
        ({"ranks": [[1, 2], [1]]}, "rows of equal length"),
        ({"ranks": [[1], [1]]}, "2 to 50 alternatives"),
        ({"ranks": [[1, np.inf]]}, "infinite"),
        ({"ranks": [[NAN, NAN]]}, "nobody has given an opinion"),
        ({"preferences": np.zeros((2, 2, 3))}, "shape"),
        ({"preferences": np.full((1, 2, 2), 3)}, "from 0 to 1"),
        ({"ranks": RANKS, "later": [RANKS[:2]]}, "round 2: ranks must have the shape"),
        ({"ranks": RANKS, "experts": "aabc"}, "4 different names"),
        ({"ranks": RANKS, "trust": np.full((4, 4), 2)}, "trust of 'e1' in 'e2' is 2"),
        ({"ranks": RANKS, "cluster": 2}, "did you mean clusters"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        analyse(**arguments)


def test_every_public_name_can_be_imported():
    assert [getattr(method, name).__name__ for name in method.__all__] == method.__all__


def test_the_library_needs_no_django_and_its_errors_no_numpy():
    script = (
        "import sys, decisions.method.errors; assert 'numpy' not in sys.modules\n"
        "from decisions.method import analyse; analyse(ranks=[[1, 2]]).as_json()\n"
        "assert 'django' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[2])
