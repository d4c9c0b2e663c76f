"""When two typed names are likely one person's."""

import re
import unicodedata
from typing import NamedTuple

from decisions import texts
from decisions.method.limits import NAME_LENGTH

# Letters whose plain form Unicode does not give.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})


class Likeness(NamedTuple):
    """Names are alike if they share either. Neither has case, accents or punctuation."""

    letters: str
    """Without spaces."""
    words: str
    """In alphabetical order."""


def likeness(name: str) -> Likeness:
    plain = texts.folded(name).translate(_PLAIN)
    bare = "".join(" " if unicodedata.category(c)[0] in "PC" else c for c in plain).strip()
    # A number stays with its word: "Sector 1 crew 2" is not "Sector 2 crew 1".
    words = re.sub(r"\s+(?=\d)", "", bare or plain).split()
    # Folding can lengthen a name past what a database will index.
    return Likeness("".join(words)[:NAME_LENGTH], " ".join(sorted(words))[:NAME_LENGTH])
