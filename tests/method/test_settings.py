import pytest

from decisions.method.errors import InputError
from decisions.method.settings import PRESETS, Settings


def test_values_may_be_typed_as_text():
    changes = {"backing_threshold": "3/4", "penalties": "False", "clusters": "3"}
    assert Settings().changed(changes) == Settings(
        backing_threshold=0.75, penalties=False, clusters=3
    )


def test_a_preset_goes_first_wherever_it_is_written():
    settings = Settings().changed({"recovery": True, "preset": "paper"})
    assert (settings.recovery, settings.advice) == (True, "halfway")


@pytest.mark.parametrize("settings", PRESETS.values())
def test_settings_read_back_from_their_json(settings):
    assert Settings(seed=9).changed(settings.as_json()) == settings


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"cluster": 2}, "did you mean clusters"),
        ({"clusters": 2.5}, "whole number"),
        ({"group_threshold": "nan"}, "from 0 to 1"),
        ({"quorum": "1/0"}, "from 0 to 1"),
        ({"advice": "none"}, "least-change, halfway"),
        ({"cannot_link": 0.9}, "must not be over must_link"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(changes, cause):
    with pytest.raises(InputError, match=cause):
        Settings().changed(changes)
