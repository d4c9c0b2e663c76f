"""The reader's language, and its translations. Babel is imported only once it is needed."""

import io
import os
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
def files() -> dict[str, Path]:
    """By language, such as `zh-hans`: the one gettext catalogue of code, templates and scripts."""
    folder = os.environ.get("LSGDM_TRANSLATIONS")
    return {file.stem.lower(): file for file in Path(folder).glob("*.po")} if folder else {}


def compiled(code: str, used_in: str = "") -> bytes:
    """`used_in` keeps the sentences of files whose names end so."""
    from babel.messages import mofile, pofile

    with files()[code].open("rb") as file:
        messages = pofile.read_po(file)
    for message in list(messages) if used_in else ():
        if message.id and not any(name.endswith(used_in) for name, _ in message.locations):
            messages.delete(message.id)
    output = io.BytesIO()
    mofile.write_mo(output, messages)
    return output.getvalue()


@cache
def translations(code: str) -> NullTranslations:
    return GNUTranslations(io.BytesIO(compiled(code))) if code in files() else NullTranslations()


@cache
def locale(code: str) -> "Locale":
    """The conventions for lists and numbers. The source is written in British English."""
    from babel import Locale

    return Locale.parse("en-GB" if code == SOURCE else code, sep="-")
