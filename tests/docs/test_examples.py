"""Every example in the docs runs, as do those of each release, and every link leads somewhere."""

import re
import shlex
import subprocess
import sys

import pytest

from tests.released.frozen import RELEASES, archive
from tests.support.site import LSGDM, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SAMPLES = (ROOT / "docs" / "examples").iterdir()
TODAY = {page.name: page.read_bytes() for page in PAGES} | {
    f"examples/{sample.name}": sample.read_bytes() for sample in SAMPLES
}


def examples_in(language):
    """Each page's blocks, and each released page's too where they or the samples have changed."""
    cases = {}
    released = {release: archive("docs", release) for release in RELEASES}
    for edition, files in {"today": TODAY, **released}.items():
        samples = frozenset(item for item in files.items() if item[0].startswith("examples/"))
        for name in filter(lambda name: name.endswith(".md"), files):
            found = re.findall(rf"(?ms)^```{language}\n(.*?)^```", files[name].decode())
            if found:
                cases.setdefault((tuple(found), samples), f"{name}-{edition}")
    return pytest.mark.parametrize(("blocks", "samples"), list(cases), ids=list(cases.values()))


@pytest.fixture
def run(site, tmp_path, samples):
    """In a folder with the sample files, with `lsgdm` on the path and a server at $URL."""
    folder = tmp_path / "work"
    folder.mkdir()
    for name, content in samples:
        (folder / name.removeprefix("examples/")).write_bytes(content)
    command = tmp_path / "lsgdm"
    command.write_text(f'#!/bin/sh\nexec {shlex.join(LSGDM)} "$@"\n')
    command.chmod(0o755)
    environment = {**site.environment, "PYTHONPATH": str(ROOT), "URL": site.url}
    environment["PATH"] = f"{tmp_path}:{environment['PATH']}"

    def run(*command):
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-1000:] + done.stderr

    return run


@examples_in("python")
def test_a_pages_python_runs_from_top_to_bottom(blocks, run):
    run(sys.executable, "-c", "\n".join(blocks))


@examples_in("console")
def test_a_pages_commands_succeed(blocks, run):
    lines = "".join(blocks).replace("\\\n", "").splitlines()
    run("sh", "-exc", "\n".join(line[2:] for line in lines if line.startswith("$ ")))


@pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])
def test_a_pages_links_and_pictures_exist(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    targets += re.findall(r'<img src="([^"]+)"', page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
