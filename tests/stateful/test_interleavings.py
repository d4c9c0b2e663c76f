"""Random interleavings of all that experts and two moderators do, with restarts among them.

For a long run, give a range of seeds: `SEEDS=100-300 pytest tests/stateful`.
"""

import os

import pytest

from tests.stateful.play import Play
from tests.support.site import Site

FIRST, LAST = map(int, os.environ.get("SEEDS", "1-2").split("-"))


@pytest.fixture(scope="module")
def own_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("stateful")) as site:
        site.serve()
        yield site
        assert "Traceback" not in site.output()


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_what_is_stored_and_shown_is_what_was_said(own_site, seed):
    with Play(own_site, seed) as play:
        play.run(moves=120, restarts=1)
