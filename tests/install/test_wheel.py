"""The package as an operator gets it: built, installed outside the checkout, and served."""

import re
import subprocess
import sys
import venv
import zipfile
from importlib import metadata
from pathlib import Path

import httpx
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from lsgdm_site import __version__
from tests.install.playing import play_by_socket
from tests.support.pages import signed_in
from tests.support.site import LSGDM, ROOT, Site

PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build(source, folder):
    run(*PIP, "wheel", "--no-deps", "--no-index", "--no-build-isolation", "-w", folder, source)
    [wheel] = folder.glob("*.whl")
    return wheel


def contents(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {member.filename: member.CRC for member in archive.infolist()}


def needed(requirements, extras=()):
    """The installed distributions that these requirements bring in, directly or not."""
    for requirement in map(Requirement, requirements):
        marker = requirement.marker
        if not marker or any(marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            distribution = metadata.distribution(requirement.name)
            yield distribution
            yield from needed(distribution.requires or (), requirement.extras)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """What a commit of this checkout would hold."""
    folder = tmp_path_factory.mktemp("repository")
    git = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run(*git, "init")
    run(*git, "--work-tree", ROOT, "add", "--all")
    run(*git, "commit", "--no-gpg-sign", "--message", "Copy the checkout")
    run(*git, "reset", "--hard")
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    return build(repository, tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """A site in an environment that has the wheel, what the wheel asks for, and nothing else.

    Those packages are linked from this environment, so the test needs no network.
    """
    folder = tmp_path_factory.mktemp("installed")
    venv.create(folder / "venv", symlinks=True)
    [packages] = folder.glob("venv/lib/*/site-packages")
    [info] = (path for path in zipfile.Path(wheel).iterdir() if path.name.endswith(".dist-info"))
    distributions = {d.name: d for d in needed(metadata.PathDistribution(info).requires)}
    for distribution in distributions.values():
        for top in {file.parts[0] for file in distribution.files} - {"..", "__pycache__"}:
            if not (packages / top).exists():
                (packages / top).symlink_to(distribution.locate_file(top))
    run(*PIP, "--python", folder / "venv/bin/python", "install", "--no-index", wheel, cwd=folder)
    with Site(folder, command=[str(folder / "venv/bin/lsgdm")], PYTHONPATH="") as site:
        site.serve()
        yield site
        assert "Traceback" not in site.output()


def test_a_git_url_gives_the_same_package_with_every_file(repository, wheel, tmp_path):
    packed = contents(wheel)
    assert contents(build(f"git+{repository.as_uri()}", tmp_path)) == packed
    tracked = run("git", "-C", repository, "ls-files").splitlines()
    code = {name for name in tracked if name.startswith(("lsgdm_site/", "decisions/", "experts/"))}
    pages = {f"lsgdm_site/{name}" for name in tracked if name.startswith(("static/", "templates/"))}
    assert {name for name in packed if ".dist-info/" not in name} == code | pages


def test_the_installed_command_runs_a_meeting_with_its_pages_and_pdf(installed):
    meeting = installed.moderator().create()
    experts = play_by_socket(meeting)
    assert meeting.export("brief.pdf").startswith(b"%PDF")
    assert "ranking" in meeting.call("GET", "/charts")
    record = installed.folder / "record.json"
    record.write_bytes(meeting.export("record.json"))
    installed.run("verify", str(record))

    browser, console = signed_in(installed), f"/meetings/{meeting.id}"
    pages = ["/", "/meetings/new", console, f"{console}/report", f"/screen/{meeting.id}"]
    texts = [browser.get(page).raise_for_status().text for page in [*pages, "/api/docs"]]
    seat = httpx.get(f"{installed.url}/m/{meeting.id}", headers=experts[0].headers, trust_env=False)
    text = "".join([*texts, seat.raise_for_status().text])
    assert not re.search(r'<(script|link|img)[^>]+(src|href)="(https?:)?//', text)
    files = set(re.findall(r'"(/static/[^"]+)"', text))
    assert len(files) > 10
    plotly = re.search(r"/static/\w+/", text)[0] + "plotly/plotly.min.js"
    assert [file for file in {*files, plotly} if not browser.get(file).is_success] == []


def test_every_module_imports_with_only_what_the_wheel_asks_for(installed):
    program = """
import ast, django, importlib, importlib.util, pathlib
django.setup()
for package in ("lsgdm_site", "decisions", "experts"):
    for file in pathlib.Path(importlib.import_module(package).__file__).parent.rglob("*.py"):
        # Many imports wait inside a function until they are needed.
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                name = getattr(node, "module", None) or node.names[0].name
                assert importlib.util.find_spec(name.partition(".")[0]), (name, file)
assert not importlib.util.find_spec("pytest")
"""
    environment = {**installed.environment, "DJANGO_SETTINGS_MODULE": "lsgdm_site.settings"}
    run(installed.folder / "venv/bin/python", "-c", program, env=environment, cwd=installed.folder)


def test_the_version_is_the_same_installed_and_in_a_checkout(installed, wheel):
    assert installed.run("--version").stdout == run(*LSGDM, "--version") == f"{__version__}\n"
    assert wheel.name.startswith(f"lsgdm-{__version__}-")


def test_all_that_the_two_commands_install_is_pinned():
    def lines(name):
        return re.findall(r"(?m)^\w.*", Path(ROOT, name).read_text())

    pinned = {canonicalize_name(Requirement(line).name) for line in lines("constraints.txt")}
    assert all("==" in line for line in lines("constraints.txt"))
    assert all(">=" in line for line in lines("requirements.txt"))
    wanted = needed(lines("requirements.txt") + lines("requirements-dev.txt"))
    assert {canonicalize_name(distribution.name) for distribution in wanted} - pinned == set()
