"""Static files, compressed once and served under a name that changes when they do."""

import hashlib
import re
import shutil
import tempfile
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from decisions.method.errors import InputError

_UNUSED = ["*.map", "datasets", "widgetbundle.js", "redoc*"]


def plotly_folder() -> Path:
    spec = find_spec("plotly")
    assert spec and spec.origin
    return Path(spec.origin).parent / "package_data"


def fingerprint(folder: Path) -> str:
    digest = hashlib.sha256(f"{version('plotly')} {version('django-ninja')}".encode())
    for path in sorted(folder.rglob("*.*")):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]


def is_collected(folder: Path) -> bool:
    """Whether some version of `collected` made it. The user may keep folders of their own there."""
    named = re.fullmatch("[0-9a-f]{10}", folder.name)
    return bool(named) and (folder / "plotly" / "plotly.min.js.gz").is_file()


def collected() -> Path:
    """The folder to serve, built on the first start of each version."""
    from django.conf import settings

    root: Path = settings.DATA_DIR / settings.STATIC_URL.strip("/")
    if root.exists():
        return root
    try:
        root.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=root.parent) as scratch:
            draft = Path(scratch) / "draft"
            _collect(draft)
            draft.rename(root)
    except OSError as error:
        # Another process that shares the data folder may have finished first.
        if not root.exists():
            raise InputError(f"cannot write the pages' files to {root}: {error.strerror}") from None
    return root


def _collect(folder: Path) -> None:
    from django.contrib.staticfiles.finders import get_finders
    from servestatic.compress import Compressor

    compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
    for finder in get_finders():
        for name, storage in finder.list(_UNUSED):
            target = folder / (getattr(storage, "prefix", None) or "") / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(storage.path(name), target)
            if compressor.should_compress(name):
                compressor.compress(str(target))
