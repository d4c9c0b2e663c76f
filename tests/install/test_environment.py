"""What `scripts/environment.py` does with a Python that lacks ensurepip, as Debian's does."""

import sys

import pytest

from scripts import environment


def test_apt_is_asked_for_the_missing_part_and_a_failure_names_it(tmp_path, monkeypatch):
    package = f"python3.{sys.version_info[1]}-venv"
    (tmp_path / "ensurepip.py").write_text("raise ImportError")
    apt = f'echo "$@" >> {tmp_path}/asked; [ "$2" = update ]'
    for name, script in ("sudo", 'exec "$@"'), ("apt-get", apt):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    for name in "PATH", "PYTHONPATH":
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("PYTHON", sys.executable)
    monkeypatch.setattr(environment, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(environment, "PYTHON", tmp_path / ".venv/bin/python")
    with pytest.raises(SystemExit, match=f"Have {package} installed"):
        environment.prepare("requirements.txt")
    assert (tmp_path / "asked").read_text() == f"-qq update\n-qq install --yes {package}\n"
