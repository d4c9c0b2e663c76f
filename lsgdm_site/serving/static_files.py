"""Static files, from memory, under an address that changes when they or the catalogues do.

A crowd on a poor signal pays for each request, so a page has one script and one stylesheet:
`es/js/expert/main.js` is that module with all that it imports, in Spanish, and
`css/tokens+base.css` is those sheets together. Each is made when it is first asked for.
"""

import gzip
import hashlib
import re
from asyncio import create_task, shield, to_thread
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.conf import settings

from decisions.words import catalogue
from lsgdm_site import __version__
from lsgdm_site.serving import scripts

_TYPES = {"js": b"text/javascript", "css": b"text/css"}
# No part of a name begins with a dot, so none leaves its folder.
_NAME = re.compile(r"(?:[\w-]+/)*[\w+-]+(?:\.min)?\.(js|css)", re.ASCII)
_MOST_SHEETS = 16
_WORKER = "js/expert/worker.js"
_COMMENT = re.compile(r"/\*.*?\*/\s*", re.DOTALL)


def plotly_folder() -> Path:
    spec = find_spec("plotly")
    assert spec and spec.origin
    return Path(spec.origin).parent / "package_data"


def fingerprint(folder: Path) -> str:
    digest = hashlib.sha256(f"{__version__} {version('plotly')} {version('django-ninja')}".encode())
    for path in [*sorted(folder.rglob("*.*")), *catalogue.files().values()]:
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]


@cache
def _files() -> dict[str, Path]:
    from django.contrib.staticfiles.finders import get_finders

    return {
        Path(getattr(storage, "prefix", None) or "", name).as_posix(): Path(storage.path(name))
        for finder in get_finders()
        for name, storage in finder.list([])
    }


def _sheets(names: Iterable[str]) -> str:
    return _COMMENT.sub("", "".join(_files()[f"css/{n}.css"].read_text("utf-8") for n in names))


def _made(name: str) -> dict[bytes, bytes] | None:
    """By content encoding."""
    language, _, module = name.partition("/")
    try:
        if module.startswith("js/") and language in catalogue.languages():
            body = scripts.joined(_files(), module, language).encode()
        elif name.startswith("css/"):
            body = _sheets(name[4:].removesuffix(".css").split("+")[:_MOST_SHEETS]).encode()
        else:
            body = _files()[name].read_bytes()
    except KeyError:
        return None
    return {b"identity": body, b"gzip": gzip.compress(body, 9 if len(body) < 2**20 else 4)}


class StaticFiles:
    def __init__(self, application: Any):
        self.application = application
        # All who ask at once wait for the same making.
        self.making = lru_cache(256)(lambda name: create_task(to_thread(_made, name)))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        name = scope["path"].removeprefix(settings.STATIC_URL)
        named = scope["method"] in ("GET", "HEAD") and _NAME.fullmatch(name)
        try:
            bodies = await shield(self.making(name)) if named else None
        except OSError:
            self.making.cache_clear()
            raise
        if not named or not bodies:
            await self.application(scope, receive, send)
            return
        accepted = dict(scope["headers"]).get(b"accept-encoding", b"")
        encoding = b"gzip" if b"gzip" in accepted else b"identity"
        headers = [
            (b"content-type", _TYPES[named[1]] + b"; charset=utf-8"),
            (b"content-length", b"%d" % len(bodies[encoding])),
            (b"cache-control", b"max-age=315360000, public, immutable"),
            (b"vary", b"Accept-Encoding"),
            (b"x-content-type-options", b"nosniff"),
            *[(b"service-worker-allowed", b"/m/")] * (name == _WORKER),
            *[(b"content-encoding", encoding)] * (encoding == b"gzip"),
        ]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": bodies[encoding]})
