"""The system's Chromium, and the checks that every page must pass."""

import os
import shutil
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 900}}
_NAMES = ("chromium", "chromium-browser", "google-chrome")
# With no screen, a graphics card would only be emulated, which is slower.
_FLAGS = ["--disable-quic", "--disable-gpu", "--disable-software-rasterizer"]
_WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


@contextmanager
def chromium(light=False):
    """`light` prefers the headless shell, which draws no toolbar and so takes less CPU."""
    names = ("chromium-headless-shell", *_NAMES) if light else _NAMES
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    assert path, "the tests need Chromium on PATH, or its path in CHROMIUM"
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_FLAGS)
        yield browser
        browser.close()


def open_page(browser, device=DESKTOP, **options):
    """A page in a browser of its own. `page.errors` gathers what its console complains of."""
    # Playwright cannot stand in for what a service worker fetches, so a test has to ask for one.
    page = browser.new_context(**{"service_workers": "block", **device, **options}).new_page()
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(f"uncaught: {error}"))
    page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
    return page


def assert_accessible(page):
    """No violation of WCAG 2.2 AA that axe can find, and no sideways scrolling."""
    found = Axe().run(page, options={"runOnly": _WCAG, "resultTypes": ["violations"]})
    assert found.violations_count == 0, found.generate_report()
    width = page.viewport_size["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width
