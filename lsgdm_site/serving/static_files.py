"""Static files, compressed once and served under a name that changes when they do."""

import hashlib
import shutil
import tempfile
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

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


def collected() -> Path:
    """The folder to serve, built on the first start of each version."""
    from django.conf import settings
    from django.contrib.staticfiles.finders import get_finders
    from servestatic.compress import Compressor

    root: Path = settings.DATA_DIR / settings.STATIC_URL.strip("/")
    if root.exists():
        return root
    root.parent.mkdir(exist_ok=True)
    compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
    draft = Path(tempfile.mkdtemp(dir=root.parent))
    for finder in get_finders():
        for name, storage in finder.list(_UNUSED):
            target = draft / (getattr(storage, "prefix", None) or "") / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(storage.path(name), target)
            if compressor.should_compress(name):
                compressor.compress(str(target))
    try:
        draft.rename(root)
    except OSError:  # Another process that shares the data folder finished first.
        shutil.rmtree(draft)
    return root
