"""Short labels for a list of long names. Each keeps the words that tell it from the others."""

import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

# In Latin letters: what fits beside a figure on a phone.
WIDTH = 32

_JOINER = "\u200d"

_Tree = dict[str, "_Tree"]


def short_labels(names: Sequence[str], width: int = WIDTH) -> list[str]:
    """A label for each name, in order. Different names never share one; a name that fits stays."""
    if all(text_width(name) <= width for name in names):
        return list(names)
    return list(_labels(tuple(names), width))


def text_width(text: str) -> int:
    """In Latin letters: a Chinese character takes two, and an accent none."""
    if text.isascii():
        return len(text)
    return sum(
        1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text if not _clings(letter)
    )


@lru_cache(maxsize=64)
def _labels(names: tuple[str, ...], width: int) -> tuple[str, ...]:
    pieces = {name: list(_pieces(name, width // 2)) for name in names}
    tree: _Tree = {}
    for those in pieces.values():
        node = tree
        for piece in (*those, ""):
            node = node.setdefault(piece.strip(), {})

    def cut(name: str, room: int) -> str:
        return _cut(pieces[name], _forks(pieces[name], tree), room)

    labels = {name: name if text_width(name) <= width else cut(name, width) for name in pieces}
    uses = Counter(labels.values())
    for place, (name, label) in enumerate(labels.items(), 1):
        # Where more words differ than there is room for, its place in the list tells it apart.
        if uses[label] > 1 and label != name:
            tags = (f" ({number})" for number in itertools.count(place, len(names)))
            tagged = (cut(name, width - len(tag)) + tag for tag in tags)
            labels[name] = next(each for each in tagged if each not in uses)
    return tuple(labels[name] for name in names)


def _clings(letter: str) -> bool:
    return unicodedata.category(letter) in ("Mn", "Me", "Cf")


def _pieces(name: str, longest: int) -> Iterator[str]:
    """Words, each with its space, or letters where a word is long or a script has no spaces."""
    for word in name.split():
        letters: list[str] = []
        for letter in word:
            attached = _clings(letter) or unicodedata.category(letter) == "Mc"
            if letters and (attached or letters[-1].endswith(_JOINER)):
                letters[-1] += letter
            else:
                letters.append(letter)
        parts = [word]
        if text_width(word) > longest:
            parts = []
            for letter in letters:
                # Half a number would be another number.
                if parts and re.fullmatch(r"\d{2,6}", parts[-1] + letter):
                    parts[-1] += letter
                else:
                    parts.append(letter)
        yield from parts[:-1]
        yield parts[-1] + " "


def _forks(pieces: list[str], tree: _Tree) -> list[int]:
    """Where it parts from other names that began as it does, the last place first."""
    forks = []
    for at, piece in enumerate((*pieces, "")):
        if len(tree) > 1:
            forks.append(min(at, len(pieces) - 1))
        tree = tree[piece.strip()]
    return forks[::-1]


def _cut(pieces: list[str], forks: list[int], width: int) -> str:
    kept: set[int] = set()

    def keep(at: int) -> bool:
        new = 0 <= at < len(pieces) and at not in kept
        if fits := new and text_width(_joined(pieces, kept | {at})) <= width:
            kept.add(at)
        return fits

    # A number says little without the word before it.
    numbered = (at - 1 for at in forks if pieces[at].strip(" ,;.").isdigit())
    for at in (*forks, 0, *numbered):
        keep(at)
    # Every stretch grows in turn, the last first: onwards while any can, and then backwards.
    for step in (1, -1):
        while sum(keep(at + step) for at in sorted(kept, reverse=True)):
            pass
    return _joined(pieces, kept)


def _joined(pieces: list[str], kept: set[int]) -> str:
    text, after = "", 0
    for at in sorted(kept):
        if at > after:
            text = text.rstrip(" ,;") + ("… " if text and pieces[at - 1].endswith(" ") else "…")
        text, after = text + pieces[at], at + 1
    return text.rstrip() if after == len(pieces) else text.rstrip(" ,;") + "…"
