"""A phone's words are 0.2 apart, and advice is finer."""

import pytest

from tests.method.meetings import rules
from tests.method.test_conduct import NONE, judged


@pytest.mark.parametrize(
    ("old", "advice", "answer", "verdict_from", "flagged"),
    [
        # "Clearly" reaches down to 0.7, which is two thirds of the way.
        (1, 0.55, 0.8, "heads", False),
        (0, 0.45, 1 - 0.8, "heads", False),
        (1, 0.55, 0.8, "scores", True),
        (1, 0.55, 0.81, "heads", True),
        (0.8, 0.62, 0.8, "heads", True),
        (0.75, 0.55, 0.8, "heads", True),
        (0.82, 0.55, 0.8, "heads", True),
    ],
)
def test_a_word_on_the_way_to_the_advice_counts_for_as_far_as_it_reaches(
    old, advice, answer, verdict_from, flagged
):
    expert = [old, 0.8, 0.5], [advice, NONE, NONE], [answer, 0.8, 0.5]
    conduct = judged(expert, settings=rules(verdict_from=verdict_from), leader=None)
    assert conduct.refusal[0] > 0.5
    assert conduct.flags[0, 0] == flagged
