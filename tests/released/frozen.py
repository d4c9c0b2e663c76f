"""The files that each release left, which README.md describes."""

import hashlib
import tarfile
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
CHECKSUMS = FOLDER / "SHA256SUMS"
RELEASES = sorted(file.parent.name for file in FOLDER.glob("*/docs.tar.xz"))
DATABASES = ["sqlite", "postgresql"]
CHAIR, DEPUTY = "simulated chair", "simulated deputy"


@cache
def archive(name, release="0.1.0"):
    """Its files' contents, by path."""
    with tarfile.open(FOLDER / release / f"{name}.tar.xz") as packed:
        return {member.name: packed.extractfile(member).read() for member in packed}


def imported_file(name, files):
    """What the meeting `imported`, `imported-RELEASE` or `imported-sitting` was made from."""
    source = name.partition("-")[2]
    if source == "sitting":
        # So long that it is stored in chunks.
        return files["records/sitting-named.json"] + b" " * 2**22
    return (archive("sqlite", source) if source else files)["records/eventful-named.json"]


def checksums(release):
    """As lines of `sha256sum`."""
    return [
        f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {release}/{file.name}\n"
        for file in sorted((FOLDER / release).iterdir())
    ]


def whole_list(meeting, path, field, **params):
    pages = range(1, meeting.call("GET", path, params=params)["pages"] + 1)
    replies = [meeting.call("GET", path, params={**params, "page": page}) for page in pages]
    return [item for reply in replies for item in reply[field]]


def beside_rounds(meeting):
    """Replies that are compared whole, by path."""
    paths = ["/questions", "/addenda", "/groups", "/translations?language=es"]
    return {path: meeting.call("GET", path) for path in paths}


def lists(meeting):
    return {
        "roster": whole_list(meeting, "/seats", "seats"),
        "removed": whole_list(meeting, "/seats", "seats", show="removed"),
        "flags": whole_list(meeting, "/flags", "flags"),
        "reasons": whole_list(meeting, "/reasons", "reasons"),
    }
