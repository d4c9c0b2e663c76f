"""Names that people choose between must read differently in every language."""

from collections.abc import Iterable, Mapping

from decisions.method.errors import InputError
from decisions.models import Question
from decisions.words.wording import Wording, language_name


def require_distinct(given: Mapping[str, Wording], names: Iterable[str]) -> None:
    """`given` is a meeting's translations, by language."""
    names = list(filter(None, names))
    for code, wording in given.items():
        first: dict[str, str] = {}
        for name in names:
            reading = wording.get(name, name)
            other = first.setdefault(reading.casefold(), name)
            if other != name and (name in wording or other in wording):
                raise InputError(
                    "“%(a)s” and “%(b)s” would both read “%(text)s” in %(language)s, so nobody "
                    "could tell them apart.",
                    a=other,
                    b=name,
                    text=reading,
                    language=language_name(code),
                )


def require_distinct_in(given: Mapping[str, Wording], question: Question) -> None:
    """Withdrawn options count, since results still name them."""
    if given:
        require_distinct(given, question.options.names.values())
        require_distinct(given, question.kind.labels(question.settings))
