"""What `scripts/environment.py` does with a Python that has no pip, as Debian's has none."""

import hashlib
import zipfile

import pytest

from scripts import environment


def test_pip_is_fetched_and_run_only_if_it_is_the_pinned_file(tmp_path, monkeypatch):
    (tmp_path / "ensurepip.py").write_text("raise ImportError")
    (tmp_path / "constraints.txt").touch()
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    wheel, venv = tmp_path / "pip.whl", tmp_path / ".venv"
    places = {"ROOT": tmp_path, "VENV": venv, "PYTHON": venv / "bin/python", "_PIP": wheel.as_uri()}
    for name, place in places.items():
        monkeypatch.setattr(environment, name, place)
    with pytest.raises(SystemExit, match=r"(?s)No such file.*apt install python3-venv"):
        environment.prepare("requirements.txt")

    # Once it is installed, this pip notes what it is asked.
    pip = "import sys; open('asked', 'w').write(' '.join(sys.argv))"
    with zipfile.ZipFile(wheel, "w") as packed:
        packed.writestr(
            "pip/__main__.py", f"open({str(tmp_path / 'pip.py')!r}, 'w').write({pip!r})"
        )
    with pytest.raises(SystemExit, match="checksum"):
        environment.prepare("requirements.txt")
    assert not (tmp_path / "pip.py").exists()

    monkeypatch.setattr(environment, "_PIP_SHA256", hashlib.sha256(wheel.read_bytes()).hexdigest())
    environment.prepare("requirements.txt")
    assert "-r requirements.txt -c constraints.txt" in (tmp_path / "asked").read_text()
