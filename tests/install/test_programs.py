"""What `scripts/programs` does on a machine that has none of them, with stand-ins for its tools."""

import shutil
import subprocess

import pytest

from tests.support.site import ROOT


@pytest.fixture
def run(tmp_path):
    """Gives the outcome, and each call that was made of a tool. A tool is its shell script."""
    tools, calls = tmp_path / "tools", tmp_path / "calls"
    for folder in (tools, tmp_path / "scripts", tmp_path / ".venv/bin"):
        folder.mkdir(parents=True)
    script = shutil.copy(ROOT / "scripts/programs", tmp_path / "scripts")
    for name in ("dirname", "head", "grep", "env", "ln", "uname"):
        (tools / name).symlink_to(shutil.which(name))
    calls.touch()

    def run(**given):
        for name, body in given.items():
            tool = tools / name.replace("_", "-")
            tool.write_text(f'#!/bin/sh\necho "{tool.name} $*" >> "{calls}"\n{body}\n')
            tool.chmod(0o755)
        done = subprocess.run([script], env={"PATH": tools}, capture_output=True, text=True)
        return done, calls.read_text()

    return run


def test_without_apt_it_names_what_is_missing_and_stops(run):
    done, _ = run(id="echo 0", redis_server="")
    assert done.returncode == 1
    assert "Firefox" in done.stderr and "--quick" in done.stderr and "Redis" not in done.stderr


def test_on_debian_it_installs_only_what_is_missing_through_sudo(run):
    debian = {"apt_get": "", "apt_cache": "echo 'Candidate: 140.1'"}
    done, calls = run(id="echo 1000", sudo='"$@"', redis_server="", **debian)
    [installed] = (line.split() for line in calls.splitlines() if line.startswith("sudo env"))
    assert done.returncode == 0
    assert {"chromium", "chromium-headless-shell", "firefox-esr", "xvfb"} <= set(installed)
    assert "redis-server" not in installed


def test_on_ubuntu_it_passes_over_the_snaps(run, tmp_path):
    ubuntu = {"apt_get": "", "apt_cache": "echo 'Candidate: (none)'"}
    snaps = dict.fromkeys(["firefox", "chromium_browser"], "# /snap/bin/browser")
    others = dict.fromkeys(["python3", "playwright", "curl", "tar"], "")
    done, calls = run(id="echo 0", python="echo /cache/chrome", **ubuntu, **snaps, **others)
    [installed] = (line for line in calls.splitlines() if line.startswith("apt-get install"))
    assert done.returncode == 0 and "sudo" not in calls
    assert "chromium" not in installed and "firefox" not in installed
    links = {link.name: str(link.readlink()) for link in (tmp_path / ".venv/bin").iterdir()}
    assert links == {"chromium": "/cache/chrome", "firefox-esr": "../firefox/firefox"}
