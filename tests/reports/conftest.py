import orjson
import pytest

from tests.reports.dam import hold
from tests.reports.eventful import eventful_record


@pytest.fixture(scope="session")
def sealed():
    return orjson.dumps(eventful_record())


@pytest.fixture(scope="session")
def dam(site):
    return hold(site)


@pytest.fixture
def record(sealed):
    """A copy that a test may edit."""
    return orjson.loads(sealed)
