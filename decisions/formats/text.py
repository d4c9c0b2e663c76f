"""Bytes as text, and text as the names and numbers that people type."""

import re
import sys
import unicodedata

from decisions.method import limits
from decisions.method.errors import InputError

# Each further code page would be mistaken for Windows-1252 in a file with few accents.
ENCODINGS = [
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "gb18030",
]
# Byte-order marks, zero-width spaces and direction marks: they come along with pasted text.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060]")
_NOT_TEXT = "this is not text that can be read; save it as CSV UTF-8 or as .xlsx"
_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)
_WHOLE = re.compile(r"\d{1,15}[.,]0+|\d(\.\d{1,14})?[eE]\+\d\d?|[０-９]{1,15}")


def read_bytes(path: str) -> bytes:
    """A file named on a command line, or standard input for "-". Stops just past the limit."""
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            return file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def check_size(data: bytes | str) -> None:
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"the file is over the limit of {limits.FILE_BYTES // 2**20} MB")


def decode(data: bytes | str) -> str:
    """The text of a file or of something pasted, in one Unicode form."""
    check_size(data)
    if isinstance(data, bytes):
        import chardet

        # The line ends keep a final "é" from passing for a UTF-8 character that was cut short.
        found = chardet.detect(data + b"\n\n", max_bytes=len(data) + 2, include_encodings=ENCODINGS)
        try:
            data = data.decode(found["encoding"] or "utf-8")
        except UnicodeError:
            raise InputError(_NOT_TEXT) from None
    if "\0" in data:
        raise InputError(_NOT_TEXT)
    text = data if data.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", data))
    return _FENCE.sub("", text) if "```" in text else text


def tidy(text: str) -> str:
    return " ".join(text.split())


def key(name: str) -> str:
    """What two spellings of one name share, whatever their case, spacing and final full stop."""
    return unicodedata.normalize("NFKC", tidy(name)).casefold().removesuffix(".")


def serial(name: str) -> str:
    """An expert's number as "12", though a spreadsheet wrote 12.0. Any other name is unchanged."""
    if _WHOLE.fullmatch(name) and (number := float(name.replace(",", "."))).is_integer():
        return str(int(number))
    return name


def shown(value: object) -> str:
    """A value as a message quotes it."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def listed(items: list[str], most: int = 8) -> str:
    more = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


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
