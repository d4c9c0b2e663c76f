"""Tidying what people type, before it is stored."""

import re
import unicodedata

# Control characters but tab and newline, lone surrogates, and the marks that reorder other text.
_UNWANTED = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return unicodedata.normalize("NFC", _UNWANTED.sub("", text)).strip()


def folded(text: str) -> str:
    """For searching and sorting, so that "jose" finds "José"."""
    letters = unicodedata.normalize("NFKD", printable(text).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def sortable(name: str) -> str:
    """Folded, with each number led by its length, so that "Crew 2" comes before "Crew 10"."""
    return re.sub(r"(?<!\S)\d{1,9}", lambda number: chr(len(number[0])) + number[0], folded(name))


def gist(text: str) -> str:
    """What a reader takes for the same, whatever its case, spacing and punctuation."""
    return " ".join(re.findall(r"\w+", folded(text))) or text
