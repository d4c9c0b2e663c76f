"""The quick form of the fault run. `python -m tests.faults` is the long one."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults import faults
from tests.faults.run import inject

# The first test waits for a whole set-up's faults.
pytestmark = pytest.mark.timeout(600)

# Left to the long run, to save time.
LONG_RUN_ONLY = {
    "embedded": [
        faults.web_killed_mid_burst,
        faults.web_down_past_deadline,
        faults.disk_full_mid_task,
        faults.disk_full_past_deadline,
    ],
    "scaled": [
        faults.web_stopped_mid_burst,
        faults.worker_frozen_mid_task,
        faults.postgres_restarted_mid_task,
        faults.postgres_hangs,
        faults.computation_fails,
        faults.client_stops_reading,
        faults.no_room_for_the_result,
        faults.redis_refuses_writes,
        faults.files_crowd_the_workers,
        faults.disk_full_mid_task,
        faults.web_down_past_deadline,
        faults.web_frozen_past_deadline,
        faults.disk_full_past_deadline,
        faults.postgres_hangs_past_deadline,
    ],
}
QUICK = {
    setup: [fault for fault in kinds if fault not in LONG_RUN_ONLY[setup]]
    for setup, kinds in faults.FAULTS.items()
}


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """Side by side, since most of a fault is waiting."""
    folder = tmp_path_factory.mktemp("faults")
    planned = {setup: inject(folder / setup, setup, kinds) for setup, kinds in QUICK.items()}
    planned["early"] = inject(
        folder / "early", "embedded", [faults.web_killed_holding_answers], acknowledge_early=True
    )
    with ThreadPoolExecutor() as pool:
        yield {name: pool.submit(list, outcomes) for name, outcomes in planned.items()}


@pytest.mark.parametrize(
    ("setup", "name"), [(setup, fault.__name__) for setup in QUICK for fault in QUICK[setup]]
)
def test_a_meeting_comes_through_whole(runs, setup, name):
    [outcome] = [outcome for outcome in runs[setup].result() if outcome.fault == name]
    assert outcome.complaints == []
    assert outcome.acknowledged > 0


def test_a_server_that_acknowledges_before_it_commits_is_caught(runs):
    [outcome] = runs["early"].result()
    assert outcome.lost > 0
    assert outcome.complaints
