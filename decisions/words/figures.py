"""Numbers as a reader sees them."""

import re
import unicodedata
from functools import cache

from decisions.words.catalogue import SOURCE, language, locale, translations

# Figures that are closer than this are the same figure.
TOLERANCE = 1e-9
# The Arabic point, percent sign and comma, and the Chinese full stop.
_SIGNS = str.maketrans("\u066b\u066a\u060c\u3002", ".%,.")


def number(count: float) -> str:
    """With its thousands grouped."""
    from babel.numbers import format_decimal

    return format_decimal(count, locale=locale(language()))


@cache
def _point(code: str) -> str:
    return "." if code == SOURCE else locale(code).number_symbols["latn"]["decimal"]


def plain_digits(text: str) -> str:
    """What is typed on an Arabic or a Chinese keyboard, in the digits and signs of ASCII."""
    narrow = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    return re.sub(r"\d", lambda digit: str(int(digit[0])), narrow)


def _rounded(value: float, places: int, scale: int) -> float:
    return round(round(value, 12) * scale, places) / scale


def places_for(value: float, *thresholds: float, places: int = 2, scale: int = 1) -> int:
    """As many decimal places as it takes for `value` to stay on its side of each threshold."""

    def side(gap: float) -> int:
        return (gap > TOLERANCE) - (gap < -TOLERANCE)

    def faithful(digits: int, mark: float) -> bool:
        # A reader sets the figure against the threshold as printed, and against its true value.
        truth, shown = side(value - mark), _rounded(value, digits, scale)
        printed = side(shown - _rounded(mark, digits, scale))
        return printed == truth and (not truth or side(shown - mark) == truth)

    return next((d for d in range(places, 9) if all(faithful(d, t) for t in thresholds)), 9)


def figure(value: float, *thresholds: float, places: int = 2, scale: int = 1) -> str:
    """`value`, never rounded to or past a threshold."""
    digits = places_for(value, *thresholds, places=places, scale=scale)
    return f"{_rounded(value, digits, scale) * scale:.{digits}f}".replace(".", _point(language()))


def exact_figure(value: float, digits: int = 6) -> str:
    """A figure that somebody set, or a round one: with no more places than it has."""
    return f"{value:.{digits}g}".replace(".", _point(language()))


def percent(share: float, *thresholds: float, places: int = 0) -> str:
    """A share of the room, never rounded to or past a threshold, a half, nobody or everybody."""
    shown = figure(share, 0, 0.5, 1, *thresholds, places=places, scale=100)
    return translations(language()).gettext("%(figure)s%%") % {"figure": shown}


def exact_percent(share: float) -> str:
    """A share that somebody set, such as a quorum."""
    return percent(share, places=next((d for d in (0, 1) if round(share, d + 2) == share), 2))
