"""A language as a person or a script names it."""

from decisions.method.errors import InputError
from decisions.words import shown
from decisions.words.catalogue import languages, locale, nearest


def language_called(text: str) -> str | None:
    """By its code, with or without a region, or by its name in any language on offer."""
    said, codes = text.strip().casefold(), languages()
    if near := nearest(said):
        return near
    for code in codes:
        bare = locale(code).language
        names = (locale(other).languages.get(bare, "").casefold() for other in codes)
        if said and said in names:
            return code
    return None


def read_language(text: str) -> str:
    if code := language_called(text):
        return code
    raise not_on_offer(text)


def not_on_offer(text: str) -> InputError:
    return InputError(
        "language must be one of %(codes)s, not %(value)s.",
        codes=", ".join(languages()),
        value=shown(text),
    )
