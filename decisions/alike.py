"""Which short texts likely say the same, whatever their case, word order, endings or typos."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from decisions import texts

# The cosine between two texts' sets of pieces.
_ALIKE = 0.6


def _pieces(text: str) -> set[str]:
    """Runs of three letters; of two in Chinese and Japanese, whose words are that short."""
    pieces = set()
    for word in texts.gist(text).split():
        size, padded = (2, word) if len(word) > 1 and max(word) >= "\u2e80" else (3, f" {word} ")
        pieces |= {padded[at : at + size] for at in range(len(padded) - size + 1)}
    return pieces


def leaders(known: Sequence[str], new: Sequence[str]) -> list[int]:
    """For each of `new`, the place in `[*known, *new]` of the text that heads its set.

    A text joins the head that it is most like, and never a mere member, so sets do not chain.
    """
    pieces = [_pieces(text) for text in (*known, *new)]
    sizes = np.array([len(each) or 1 for each in pieces])
    heads_with: defaultdict[str, list[int]] = defaultdict(list)
    found = []
    for at, own in enumerate(pieces):
        head = at
        if at >= len(known) and (holders := [h for piece in own for h in heads_with[piece]]):
            shared = np.bincount(holders)
            likeness = shared / np.sqrt(sizes[: len(shared)] * sizes[at])
            if likeness.max() >= _ALIKE:
                head = int(likeness.argmax())
        if head == at:
            for piece in own:
                heads_with[piece].append(at)
        found.append(head)
    return found[len(known) :]
