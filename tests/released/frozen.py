"""The files that release 0.1.0 left, which README.md describes."""

import tarfile
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("0.1.0")


@cache
def archive(name):
    """Its files' contents, by path."""
    with tarfile.open(FOLDER / f"{name}.tar.xz") as packed:
        return {member.name: packed.extractfile(member).read() for member in packed}
