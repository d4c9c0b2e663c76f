"""Servers that tests share. Each test makes its own meeting in them."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest

from tests.support.services import Postgres, Redis
from tests.support.site import Site

SLOWEST = "faults", "released", "stateful", "browser", "site", "api", "security", "docs", "install"


def pytest_collection_modifyitems(items):
    """The slowest go first, so that no process is left with a long test at the end."""
    places = {folder: at for at, folder in enumerate(SLOWEST)}
    items.sort(key=lambda item: places.get(item.path.parent.name, len(places)))


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The embedded set-up."""
    with Site(tmp_path_factory.mktemp("embedded")) as embedded:
        embedded.serve()
        yield embedded
        assert "Traceback" not in embedded.output()


@pytest.fixture(scope="session")
def postgres():
    server = Postgres().start()
    yield server
    server.remove()


@pytest.fixture(scope="session")
def redis_server():
    server = Redis().start()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def scaled_site(tmp_path_factory, postgres, redis_server):
    """PostgreSQL, Redis and a separate worker."""
    parts = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis_server.url}
    with Site(tmp_path_factory.mktemp("scaled"), **parts) as scaled:
        scaled.work()
        scaled.serve()
        yield scaled
        assert "Traceback" not in scaled.output()


@pytest.fixture(params=["site", "scaled_site"], ids=["embedded", "scaled"])
def either_site(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def meeting(site):
    return site.moderator().create()


@pytest.fixture(scope="session")
def django_inside(site):
    """Django in this process too, on the embedded database, to look at routes and queries."""
    import django

    for name in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(name, None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "lsgdm_site.settings"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LSGDM_DATA_DIR", site.environment["LSGDM_DATA_DIR"])
        django.setup()
    # Or a job would be sent to Celery's default broker.
    import lsgdm_site.celery  # noqa: F401
