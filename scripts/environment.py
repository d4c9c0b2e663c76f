"""Makes .venv and installs a list of requirements into it, if the lists have changed.

It runs before anything is installed, on any system, and on a Python that may be too old to serve.
"""

from __future__ import annotations

import getpass
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")

# The versions for which every pin in constraints.txt has a wheel.
_NEEDED = "Consensus Room needs Python 3.11 to 3.14."
_SUPPORTED = "import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14))"
_OTHERS = "python3.13", "python3.12", "python3.11", "python3.14"


def _supported(python: str | Path) -> bool:
    found = shutil.which(python)
    check = [str(found), "-c", _SUPPORTED]
    return bool(found) and subprocess.call(check, stderr=subprocess.DEVNULL) == 0


def _complete(python: str) -> None:
    """Debian and Ubuntu keep the part of Python that makes environments in a package of its own."""
    minor = subprocess.check_output([python, "-c", "import sys; print(sys.version_info[1])"])
    package = f"python3.{int(minor)}-venv"
    print(f"This Python lacks ensurepip. Installing {package} with apt.", file=sys.stderr)
    sudo = ["sudo"] if getpass.getuser() != "root" else []
    try:
        for step in ["update"], ["install", "--yes", package]:
            subprocess.run([*sudo, "apt-get", "-qq", *step], stdout=subprocess.DEVNULL, check=True)
    except (OSError, subprocess.CalledProcessError):
        sys.exit(f"That failed. Have {package} installed, or give a whole Python in PYTHON.")


def _make() -> None:
    python = next(filter(_supported, [os.environ.get("PYTHON") or sys.executable, *_OTHERS]), None)
    if not python:
        sys.exit(f"{_NEEDED} Install one, or give its path in PYTHON.")
    if subprocess.run([python, "-c", "import ensurepip"], capture_output=True).returncode:
        _complete(python)
    if subprocess.call([python, "-m", "venv", str(VENV)]):
        shutil.rmtree(VENV, ignore_errors=True)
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
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    named = ["-r", requirements, "-c", "constraints.txt"]
    if subprocess.call([*pip, *pip_options, *named], cwd=ROOT, stdout=sys.stderr):
        sys.exit(1)
    stamp.write_bytes(wanted)


if __name__ == "__main__":
    prepare(*sys.argv[1:])
