import pytest

pytest.register_assert_rewrite("tests.stateful.checks", "tests.stateful.play")
