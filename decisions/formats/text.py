"""Bytes as text, and text as the names and numbers that people type."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from decisions.method import limits
from decisions.method.errors import InputError

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# Byte-order marks, zero-width spaces and direction marks: they come along with pasted text.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]")


def check_size(data: bytes | str) -> None:
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"the file is over the limit of {limits.FILE_BYTES // 2**20} MB")


def decode(data: bytes | str) -> str:
    """The text of a file or of something pasted, in one Unicode form."""
    check_size(data)
    if isinstance(data, bytes):
        from charset_normalizer import from_bytes

        match = from_bytes(data, cp_isolation=ENCODINGS, threshold=100).best()
        data = "\0" if match is None else str(match)
    if "\0" in data:
        raise InputError("this is not text that can be read; save it as CSV UTF-8 or as .xlsx")
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", data))


def tidy(text: str) -> str:
    return " ".join(text.split())


def key(name: str) -> str:
    """What two spellings of one name share, whatever their letter case and spacing."""
    return unicodedata.normalize("NFKC", tidy(name)).casefold()


def shown(value: object) -> str:
    """A value as a message quotes it."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def listed(items: list[str], most: int = 8) -> str:
    more = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def check_name(name: object, what: str) -> str:
    if not isinstance(name, str) or not name.strip():
        raise InputError(f"the name of {what} must be text that is not empty, not {shown(name)}")
    if len(name) > limits.NAME_LENGTH:
        raise InputError(f"the name {shown(name)} is over {limits.NAME_LENGTH} characters")
    return name


def check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"there are {count:,} {what}, over the limit of {limit:,}")


def check_alternatives(names: object) -> tuple[str, ...]:
    if not isinstance(names, list | tuple) or len(names) < 2:
        raise InputError(f"there must be a list of at least two alternatives, not {shown(names)}")
    check_count(len(names), limits.ALTERNATIVES, "alternatives")
    seen: set[str] = set()
    for name in names:
        if check_name(name, "an alternative") in seen:
            raise InputError(f"the alternative {shown(name)} is listed twice")
        seen.add(name)
    return tuple(names)


@contextmanager
def place(where: str) -> Iterator[None]:
    """Put `where` before the message of any InputError, which keeps its class and fields."""
    try:
        yield
    except InputError as error:
        if where:
            error.args = (f"{where}: {error}",)
        raise
