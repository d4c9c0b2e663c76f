"""The secret key, generated on first use."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path

from decisions.method.errors import InputError


def stored(path: Path) -> str:
    try:
        if not path.exists():
            _generate(path)
        return path.read_text().strip()
    except OSError as error:
        raise InputError(f"cannot use the secret key {path}: {error.strerror}") from None


def _generate(path: Path) -> None:
    """Linking a finished file means that processes which start together all read the same key."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_urlsafe(64))
        draft.flush()
        os.fsync(draft.fileno())
        with contextlib.suppress(FileExistsError):
            os.link(draft.name, path)
