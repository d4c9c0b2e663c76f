"""Retake the pictures in docs/images: `.venv/bin/python -m scripts.screenshots [PART...]`."""

import sys
import tempfile
from importlib import import_module

from tests.support.browser import chromium
from tests.support.site import ROOT, Site

PARTS = ("console", "expert", "home", "sitting")

folder = ROOT / "docs" / "images"
folder.mkdir(exist_ok=True)
with tempfile.TemporaryDirectory() as data, Site(data) as site, chromium() as browser:
    site.serve()
    for part in sys.argv[1:] or PARTS:
        import_module(f"scripts.screenshots.{part}").retake(browser, site, folder)
