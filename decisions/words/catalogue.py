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
    from babel.messages import Catalog

SOURCE = "en"
SHIPPED = Path(__file__).parent / "catalogues"

_PLACEHOLDER = re.compile(r"%\(\w+\)[.\d]*\w|%.?")

logger = logging.getLogger(__name__)
_language: ContextVar[str] = ContextVar("language", default="")


def language() -> str:
    return _language.get() or SOURCE


def stated_language() -> str:
    """Empty for a reader who has stated none that is on offer, as a script seldom does."""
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
    """By language, such as `zh-hans`: the one gettext catalogue of code, templates and scripts.

    An operator's own takes the place of ours.
    """
    folders = filter(None, [SHIPPED, os.environ.get("LSGDM_TRANSLATIONS")])
    found = (file for folder in folders for file in sorted(Path(folder).glob("*.po")))
    return {file.stem.lower().replace("_", "-"): file for file in found}


def languages() -> list[str]:
    return list(dict.fromkeys([SOURCE, *files()]))


def nearest(code: str) -> str | None:
    """Of those on offer. Any Spanish is nearer to Spanish than none."""
    wish = code.casefold().replace("_", "-")
    kin = [each for each in languages() if each.split("-")[0] == wish.split("-")[0]]
    return wish if wish in kin else next(iter(kin), None)


@cache
def names() -> dict[str, str]:
    """Each language's name for itself."""
    own = {code: locale(code).language_name or code for code in languages()}
    return {code: name[0].upper() + name[1:] for code, name in own.items()}


@cache
def messages(code: str) -> "Catalog":
    """Those that can be used. One with other placeholders than its source could not be filled."""
    from babel.messages import pofile

    with files()[code].open("rb") as file:
        found = pofile.read_po(file)
    for message in [message for message in found if message.id]:
        forms = message.string if message.pluralizable else [message.string]
        if not _can_be_filled(message.id, message.string):
            logger.warning("%s: wrong placeholders for %r", files()[code].name, message.id)
        elif forms and all(forms) and not message.fuzzy:
            continue
        found.delete(message.id)
    return found


def _can_be_filled(source: Any, translated: Any) -> bool:
    def marks(texts: Any) -> set[str]:
        return set(_PLACEHOLDER.findall(texts if isinstance(texts, str) else " ".join(texts)))

    return not marks(source) or marks(translated or "") - {"%%"} <= marks(source)


@cache
def translations(code: str) -> NullTranslations:
    if code not in files():
        return NullTranslations()
    from babel.messages import mofile

    compiled = io.BytesIO()
    mofile.write_mo(compiled, messages(code))
    return GNUTranslations(io.BytesIO(compiled.getvalue()))


@cache
def locale(code: str) -> "Locale":
    """The conventions for lists and numbers. The source is written in British English."""
    from babel import Locale

    return Locale.parse("en-GB" if code == SOURCE else code, sep="-")


@cache
def runs_right_to_left(code: str) -> bool:
    return code != SOURCE and locale(code).text_direction == "rtl"


def from_the_right() -> bool:
    """Whether the present reader's language runs that way."""
    return runs_right_to_left(language())
