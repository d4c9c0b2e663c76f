"""The secret key, generated on first use."""

import contextlib
import os
import secrets
import sys
import tempfile
from pathlib import Path

from decisions.method.errors import InputError


def stored(path: Path) -> str:
    try:
        if not path.exists():
            _generate(path)
        return path.read_text("utf-8").strip()
    except OSError as error:
        raise InputError(f"cannot use the secret key {path}: {error.strerror}") from None


def _generate(path: Path) -> None:
    """A finished file takes the name only if it is free, so processes that start together agree."""
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        draft.touch(0o600)
        with draft.open("w", encoding="utf-8") as file:
            file.write(secrets.token_urlsafe(64))
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(FileExistsError):
            # Windows never renames over a file, and not all its disks have links.
            (os.rename if sys.platform == "win32" else os.link)(draft, path)
