"""Sentences, made last and for their reader. Every layer uses this, with or without Django.

Code keeps facts, and words them with `_` at the edge, in the language of `speaking`. A sentence
that is written before its reader is known, such as an error, is a `Message` until it is shown.
"""

from decisions.words.catalogue import from_the_right, language, speaking
from decisions.words.figures import (
    exact_figure,
    exact_percent,
    figure,
    number,
    percent,
    plain_digits,
)
from decisions.words.labels import short_labels
from decisions.words.sentences import (
    Message,
    WordedError,
    _,
    filled,
    isolated,
    joined,
    later,
    later_plural,
    listed,
    ngettext,
    shown,
)

__all__ = [
    "Message",
    "WordedError",
    "_",
    "exact_figure",
    "exact_percent",
    "figure",
    "filled",
    "from_the_right",
    "isolated",
    "joined",
    "language",
    "later",
    "later_plural",
    "listed",
    "ngettext",
    "number",
    "percent",
    "plain_digits",
    "short_labels",
    "shown",
    "speaking",
]
