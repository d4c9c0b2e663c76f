"""Makes .venv and installs a list of requirements into it, if the lists have changed.

It runs before anything is installed, on any system, and on a Python that may be too old to serve.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import urlopen

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")

# The versions for which every pin in constraints.txt has a wheel.
_NEEDED = "Consensus Room needs Python 3.11 to 3.14."
_SUPPORTED = "import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14))"
_OTHERS = "python3.13", "python3.12", "python3.11", "python3.14"

# Debian and Ubuntu leave pip out of their Python, and adding their package of it takes root.
_PIP = (
    "https://files.pythonhosted.org/packages/81/58/"
    "267b69da183283de67d6f1567dca30b7725f556a5a96451a096e426097e4/pip-26.3.1-py3-none-any.whl"
)
_PIP_SHA256 = "5a08f47025d7d2502ca1434017098ba9ad26ab253cbfde8065aa4accc0d22afb"
_NO_PIP = (
    "This Python has no pip, and fetching it from PyPI failed: {}.\n"
    "On Debian and Ubuntu, run `sudo apt install python3-venv` and try again."
)


def _supported(python: str | Path) -> bool:
    found = shutil.which(python)
    check = [str(found), "-c", _SUPPORTED]
    return bool(found) and subprocess.call(check, stderr=subprocess.DEVNULL) == 0


def _make() -> None:
    python = next(filter(_supported, [os.environ.get("PYTHON") or sys.executable, *_OTHERS]), None)
    if not python:
        sys.exit(f"{_NEEDED} Install one, or give its path in PYTHON.")
    if subprocess.call([python, "-m", "venv", "--without-pip", str(VENV)]):
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit(1)


def _runs(*module: str) -> bool:
    return subprocess.run([PYTHON, "-m", *module], capture_output=True).returncode == 0


def _fetch_pip() -> None:
    try:
        with urlopen(_PIP, timeout=60) as reply:
            content = reply.read()
    except OSError as error:
        sys.exit(_NO_PIP.format(error))
    if hashlib.sha256(content).hexdigest() != _PIP_SHA256:
        sys.exit(_NO_PIP.format("its checksum is wrong"))
    with tempfile.TemporaryDirectory() as folder:
        wheel = Path(folder, _PIP.rpartition("/")[2])
        wheel.write_bytes(content)
        if subprocess.call([PYTHON, wheel / "pip", "install", "--quiet", "--no-index", wheel]):
            sys.exit(1)


def prepare(requirements: str, *pip_options: str) -> None:
    if not PYTHON.exists():
        _make()
    elif not _supported(PYTHON):
        sys.exit(f"{_NEEDED} Remove {VENV}, which has another.")
    lists = [*sorted(ROOT.glob("requirements*.txt")), ROOT / "constraints.txt"]
    wanted = hashlib.sha256(b"".join(file.read_bytes() for file in lists)).digest()
    stamp = VENV / f"installed-{requirements}"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing into .venv. This happens once, and takes a minute.", file=sys.stderr)
    if not (_runs("pip", "--version") or _runs("ensurepip")):
        _fetch_pip()
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    named = ["-r", requirements, "-c", "constraints.txt"]
    if subprocess.call([*pip, *pip_options, *named], cwd=ROOT, stdout=sys.stderr):
        sys.exit(1)
    stamp.write_bytes(wanted)


if __name__ == "__main__":
    prepare(*sys.argv[1:])
