"""The reader's language, and its translations. Babel is imported only once it is needed."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale

SOURCE = "en"
FOLDER = Path(__file__).parent / "catalogues"

_language: ContextVar[str] = ContextVar("language", default=SOURCE)


def language() -> str:
    return _language.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = _language.set(code)
    try:
        yield
    finally:
        _language.reset(before)


@cache
def translations(code: str) -> NullTranslations:
    if code == SOURCE:
        return NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with (FOLDER / f"{code}.po").open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    return GNUTranslations(io.BytesIO(compiled.getvalue()))


@cache
def locale(code: str) -> "Locale":
    """The conventions for lists and numbers. The source is written in British English."""
    from babel import Locale

    return Locale.parse("en-GB" if code == SOURCE else code, sep="-")
