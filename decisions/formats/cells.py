"""What one cell says: a number in any usual spelling, a place in an order, or nothing."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

Style = Literal["plain", "percent", "fraction", "ordinal", "labelled"]

MISSING = frozenset(
    {"", ".", "?", "~", "na", "n/a", "n.a.", "#n/a", "nan", "null"}
    | {"don't know", "don’t know", "no opinion", "no answer", "not applicable", "unranked"}
    | {"cannot judge"}
)

# Normalising would turn 2² into 22, and 1½ into 11/2.
_MISLEADS = re.compile(r"\d[²³¹⁰-⁹¼-¾⅐-⅞]")
_SIGNS = str.maketrans("−٫٬٪٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹", "-.,%" + "0123456789" * 2)
_DECIMAL = re.compile(r"[+-]?(?:\d+(?:([.,])\d*)?|([.,])\d+)(?:e[+-]?\d{1,3})?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([ ,.'’])\d{3}(?:\1\d{3})*(?:(?!\1)([.,])\d+)?")
_THOUSAND_OR_DECIMAL = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_FRACTION = re.compile(r"(\d{1,3}) ?[/⁄] ?([1-9]\d{0,2})")
_LABELLED = re.compile(
    r"(-?\d{1,3})(?: [-–—] | ?[=:()] ?|\. |[- ](?=[^\W\d]{4}))[^\W\d].*|\D+ ?[(\[](-?\d{1,3})[)\]]"
)
_ORDINAL_WORDS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_PLACE = "(?:choice|preference|place|rank|priority)"
_ORDINAL = re.compile(
    rf"(?:(\d{{1,2}})(?:st|nd|rd|th)|({'|'.join(_ORDINAL_WORDS)}))(?:[ _]{_PLACE})?(?: \(.*\))?"
    rf"|(?:{_PLACE}[ _]?#?|#)(\d{{1,2}})"
)
DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b|\d{4}[-/年]\d\d?[-/月]\d")
_HALF_DAY = re.compile(r"(?P<late>(?<![a-z])p\.? ?m\b|下午|\bم\b)|(?<![a-z])a\.? ?m\b|上午|\bص\b")


class Number(NamedTuple):
    value: float
    """A percentage's is the number before the sign."""
    style: Style = "plain"
    mark: str = ""
    """The decimal mark, if there is one."""
    ambiguous: bool = False
    """The mark could also separate thousands, as in 1,250."""


def is_missing(cell: str) -> bool:
    return cell.lower().strip("-–—:") in MISSING


def read_ordinal(cell: str) -> int | None:
    """2 for "2nd", "Second choice" or "Rank 2"."""
    if match := _ORDINAL.fullmatch(cell.lower()):
        return _ORDINAL_WORDS.index(match[2]) + 1 if match[2] else int(match[1] or match[3])
    return None


def read_time(cell: str, *, day_first: bool) -> tuple[int, ...] | None:
    """Year, month, day, hour, minute and second, to sort by. None if there is no such month."""
    if not DATE.match(cell):
        return ()
    a, b, c, hour, minute, second = [*map(int, re.findall(r"\d{1,4}", cell)), 0, 0, 0][:6]
    date = (a, b, c) if a > 31 else (c, b, a) if day_first else (c, a, b)
    if half := _HALF_DAY.search(cell.lower()):
        hour = hour % 12 + 12 * bool(half["late"])
    return (*date, hour, minute, second) if date[1] <= 12 else None


@lru_cache(maxsize=2**14)
def read_number(cell: str) -> Number | None:
    if len(cell) > 120 or _MISLEADS.search(cell):
        return None
    # An apostrophe is how a spreadsheet is told to keep 1/3 from becoming a date.
    text = unicodedata.normalize("NFKC", cell).translate(_SIGNS).lower().removeprefix("'")
    style: Style = "percent" if text.endswith("%") else "plain"
    digits = text.removesuffix("%").rstrip()
    if match := _DECIMAL.fullmatch(digits):
        value = float(digits.replace(",", "."))
        ambiguous = len(digits) < 9 and bool(_THOUSAND_OR_DECIMAL.fullmatch(digits))
        mark = match[1] or match[2] or ""
        return Number(value, style, mark, ambiguous) if abs(value) <= 1e15 else None
    if (match := _GROUPED.fullmatch(digits)) and len(digits) < 20:
        return Number(float(digits.replace(match[1], "").replace(",", ".")), style, match[2] or "")
    if match := _FRACTION.fullmatch(text):
        return Number(int(match[1]) / int(match[2]), "fraction")
    if (ordinal := read_ordinal(text)) is not None:
        return Number(float(ordinal), "ordinal")
    if match := _LABELLED.fullmatch(text):
        return Number(float(match[1] or match[2]), "labelled")
    return None
