import pytest

from tests.support.browser import DESKTOP, chromium, open_page


# For a module, not the session: Playwright keeps an event loop running in this thread.
@pytest.fixture(scope="module")
def browser():
    with chromium(light=True) as running:
        yield running


@pytest.fixture
def new_page(browser):
    """Opens pages, each in a browser of its own. A script error on any fails the test."""
    pages = []

    def make(device=DESKTOP, **options):
        pages.append(open_page(browser, device, **options))
        return pages[-1]

    yield make
    for page in pages:
        page.context.close()
    assert [error for page in pages for error in page.errors if "uncaught" in error] == []
