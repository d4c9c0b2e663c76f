"""When two typed names are likely one person's."""

import re
import unicodedata
from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

from decisions import texts
from decisions.method.limits import NAME_LENGTH

# Letters whose plain form Unicode does not give.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})
_MOST_WORDS = 6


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


def is_personal(words: str) -> bool:
    """Whether a longer or shorter form may be the same person: "Crew 2 driver" is not "Crew 2"."""
    return 0 < len(words.split()) <= _MOST_WORDS and not any(map(str.isdigit, words))


def shorter_forms(words: str) -> list[str]:
    """The `words` of every name that leaves some of these out."""
    each = words.split()
    return [" ".join(some) for size in range(1, len(each)) for some in combinations(each, size)]


class Forms:
    """The `words` of personal names, by each word that they have."""

    def __init__(self) -> None:
        self._with: defaultdict[str, set[str]] = defaultdict(set)

    def add(self, words: str) -> None:
        for word in words.split() if is_personal(words) else ():
            self._with[word].add(words)

    def akin(self, words: str) -> set[str]:
        """Those that have all of these words, or only some of them."""
        having = sorted((self._with.get(word, set()) for word in words.split()), key=len)
        shorter = (
            form for form in shorter_forms(words) if form in self._with.get(form.split()[0], ())
        )
        return set.intersection(*having).union(shorter)


def tag(seat_id: str) -> str:
    """A few letters that tell apart those who share a name."""
    return seat_id[-4:]
