"""Every example in the docs runs, and every link leads somewhere."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.support.site import LSGDM, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def pages_with(language):
    chosen = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", chosen, ids=[page.name for page in chosen])


@pytest.fixture
def run(site, tmp_path):
    """In a folder with the sample files, with `lsgdm` on the path and a server at $URL."""
    folder = shutil.copytree(ROOT / "docs" / "examples", tmp_path / "work")
    command = tmp_path / "lsgdm"
    command.write_text(f'#!/bin/sh\nexec {shlex.join(LSGDM)} "$@"\n')
    command.chmod(0o755)
    environment = {**site.environment, "PYTHONPATH": str(ROOT), "URL": site.url}
    environment["PATH"] = f"{tmp_path}:{environment['PATH']}"

    def run(*command):
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-1000:] + done.stderr

    return run


@pages_with("python")
def test_a_pages_python_runs_from_top_to_bottom(page, run):
    run(sys.executable, "-c", "\n".join(blocks(page, "python")))


@pages_with("console")
def test_a_pages_commands_succeed(page, run):
    lines = "".join(blocks(page, "console")).replace("\\\n", "").splitlines()
    run("sh", "-exc", "\n".join(line[2:] for line in lines if line.startswith("$ ")))


@pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])
def test_a_pages_links_and_pictures_exist(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    targets += re.findall(r'<img src="([^"]+)"', page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
