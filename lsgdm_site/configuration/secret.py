"""The secret key, generated on first use."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path


def stored(path: Path) -> str:
    if not path.exists():
        # Linking a finished file means that processes which start together all read the same key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(64))
            draft.flush()
            os.fsync(draft.fileno())
            with contextlib.suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
