"""Bytes as text, and text as the names that people type."""

import re
import sys
import unicodedata
from typing import Literal

from decisions.method import limits
from decisions.method.errors import InputError
from decisions.words import later, number, shown

_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030"),
    *("big5hkscs", "cp932", "cp949", *(f"cp{page}" for page in range(1250, 1257))),
]
# A few accents fit several code pages about equally, and the Western one is much the commonest.
_FAVOUR = {"Windows-1252": 1.6}
# Byte-order marks, zero-width spaces and direction marks: they come along with pasted text.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u061c\u202a-\u202e\u2066-\u2069]")
# Scripts that put no spaces between their words, which have about two characters each.
UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(f"[{UNSPACED}]{{2}}|[^\\s{UNSPACED}]+")
_NOT_TEXT = later("this is not text that can be read; name its encoding, or save it as CSV UTF-8")
_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)
_WHOLE = re.compile(r"\d{1,15}[.,]0+|\d(\.\d{1,14})?[eE]\+\d\d?|[０-９]{1,15}")
_NO_NAME = {
    "an alternative": later(
        "the name of an alternative must be text that is not empty, not %(value)s"
    ),
    "an expert": later("the name of an expert must be text that is not empty, not %(value)s"),
}
# A reader that stops as soon as it passes a limit knows only that there are so many "or more".
_TOO_MANY = {
    "alternatives": later("there are %(count)s alternatives, over the limit of %(limit)s"),
    "containers": later(
        "there are %(count)s lists and objects in the JSON, over the limit of %(limit)s"
    ),
    "edges": later("there are %(count)s edges, over the limit of %(limit)s"),
    "experts": later("there are %(count)s experts, over the limit of %(limit)s"),
    "items": later("there are %(count)s items, over the limit of %(limit)s"),
    "lines": later("there are %(count)s lines, over the limit of %(limit)s"),
    "rounds": later("there are %(count)s rounds, over the limit of %(limit)s"),
    "statements of trust": later(
        "there are %(count)s statements of trust, over the limit of %(limit)s"
    ),
    "or more experts": later("there are %(count)s or more experts, over the limit of %(limit)s"),
    "or more lines": later("there are %(count)s or more lines, over the limit of %(limit)s"),
    "or more options": later("there are %(count)s or more options, over the limit of %(limit)s"),
}


def read_bytes(path: str, *, maybe_record: bool = False) -> bytes:
    """A file named on a command line, or standard input for "-". Stops just past its limit."""
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            data = file.read(limits.FILE_BYTES + 1)
            if maybe_record and len(data) > limits.FILE_BYTES and b"{" in data[:16]:
                data += file.read(limits.RECORD_BYTES - limits.FILE_BYTES)
            return data
    except OSError as error:
        raise InputError("%(path)s: %(cause)s", path=path, cause=error.strerror) from None


def check_size(data: bytes | str, *, record: bool = False) -> None:
    if len(data) > (limit := limits.RECORD_BYTES if record else limits.FILE_BYTES):
        raise InputError("the file is over the limit of %(limit)s MB", limit=limit // 2**20)


def encoding_of(data: bytes) -> str:
    import chardet

    # The line ends keep a final "é" from passing for a UTF-8 character that was cut short.
    found = chardet.detect_all(
        data + b"\n\n", ignore_threshold=True, max_bytes=len(data) + 2, include_encodings=_ENCODINGS
    )
    best = max(found, key=lambda each: each["confidence"] * _FAVOUR.get(each["encoding"] or "", 1))
    return best["encoding"] or "utf-8"


def decode(data: bytes | str, encoding: str | None = None) -> str:
    """The text of a file or of something pasted, in one Unicode form."""
    check_size(data)
    if isinstance(data, bytes):
        try:
            data = data.decode(encoding or encoding_of(data))
        except UnicodeError:
            raise InputError(_NOT_TEXT) from None
    if "\0" in data:
        raise InputError(_NOT_TEXT)
    text = data if data.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", data))
    return _FENCE.sub("", text) if "```" in text else text


def tidy(text: str) -> str:
    return " ".join(text.split())


def count_words(text: str) -> int:
    return len(_WORD.findall(text))


def key(name: str) -> str:
    """What two spellings of one name share, whatever their case, spacing and final full stop."""
    return unicodedata.normalize("NFKC", tidy(name)).casefold().removesuffix(".")


def serial(name: str) -> str:
    """An expert's number as "12", though a spreadsheet wrote 12.0. Any other name is unchanged."""
    if _WHOLE.fullmatch(name) and (value := float(name.replace(",", "."))).is_integer():
        return str(int(value))
    return name


def check_name(name: object, what: Literal["an alternative", "an expert"]) -> str:
    if not isinstance(name, str) or not name.strip():
        raise InputError(_NO_NAME[what].text, value=shown(name))
    return check_length(name, limits.NAME_LENGTH)


def check_length(text: str, limit: int) -> str:
    if len(text) > limit:
        raise InputError("%(text)s is over %(limit)s characters", text=shown(text), limit=limit)
    return text


def check_count(count: int, limit: int, what: str) -> None:
    # Looked up first, so that a caller with no sentence fails on any input, not only a huge one.
    too_many = _TOO_MANY[what]
    if count > limit:
        raise InputError(too_many.text, count=number(count), limit=number(limit))


def check_alternatives(names: object) -> tuple[str, ...]:
    if not isinstance(names, list | tuple) or len(names) < 2:
        raise InputError(
            "there must be a list of at least two alternatives, not %(value)s", value=shown(names)
        )
    check_count(len(names), limits.ALTERNATIVES, "alternatives")
    seen: set[str] = set()
    for name in names:
        if check_name(name, "an alternative") in seen:
            raise InputError("the alternative %(name)s is listed twice", name=shown(name))
        seen.add(name)
    return tuple(names)
