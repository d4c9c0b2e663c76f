"""A moderator's own texts, such as an option's name, as they gave them in the reader's language."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from decisions.words.catalogue import names
from decisions.words.sentences import isolated

Wording = Mapping[str, str]
"""One language's translations, by the moderator's original text."""

_wording: ContextVar[Wording | None] = ContextVar("wording", default=None)


def language_name(code: str) -> str:
    """In that language. A record may come from a server that has others."""
    return names().get(code, code)


@contextmanager
def translating(wording: Wording) -> Iterator[None]:
    before = _wording.set(wording)
    try:
        yield
    finally:
        _wording.reset(before)


def translated(text: str) -> str:
    return (_wording.get() or {}).get(text, text)


def in_a_sentence(name: str) -> str:
    return isolated(translated(name))
