"""The reader's language, and its translations. Babel is imported only once it is needed."""

import io
import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from babel import Locale

SOURCE = "en"

_PLACEHOLDER = re.compile(r"%\(\w+\)[.\d]*\w|%.?")

logger = logging.getLogger(__name__)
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
    return (
        {file.stem.lower().replace("_", "-"): file for file in Path(folder).glob("*.po")}
        if folder
        else {}
    )


def compiled(code: str, used_in: str = "") -> bytes:
    """`used_in` leaves out the sentences that are known to be only in files with other endings.

    A translation with other placeholders than its source could not be filled in, so is left out.
    """
    from babel.messages import mofile, pofile

    with files()[code].open("rb") as file:
        messages = pofile.read_po(file)
    for message in [message for message in messages if message.id]:
        if not _can_be_filled(message.id, message.string):
            logger.warning("%s: wrong placeholders for %r", files()[code].name, message.id)
        elif not message.locations or any(n.endswith(used_in) for n, _ in message.locations):
            continue
        messages.delete(message.id)
    output = io.BytesIO()
    mofile.write_mo(output, messages)
    return output.getvalue()


def _can_be_filled(source: Any, translated: Any) -> bool:
    def marks(texts: Any) -> set[str]:
        return set(_PLACEHOLDER.findall(texts if isinstance(texts, str) else " ".join(texts)))

    return not marks(source) or marks(translated or "") - {"%%"} <= marks(source)


@cache
def translations(code: str) -> NullTranslations:
    return GNUTranslations(io.BytesIO(compiled(code))) if code in files() else NullTranslations()


@cache
def locale(code: str) -> "Locale":
    """The conventions for lists and numbers. The source is written in British English."""
    from babel import Locale

    return Locale.parse("en-GB" if code == SOURCE else code, sep="-")
