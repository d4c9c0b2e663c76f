"""Whole sentences, with their values filled in by name: `_("Round %(number)s", number=2)`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from decisions.words.catalogue import from_the_right, language, locale, translations
from decisions.words.figures import exact_figure, number

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LEFT_TO_RIGHT = re.compile(r"[^\W\d_\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_WIDE_STOPS = frozenset("。！？")


def _(text: str, /, **values: Any) -> str:
    """A value that is a list is worded as one."""
    return filled(translations(language()).gettext(text), values)


def ngettext(one: str, many: str, count: int, /, **values: Any) -> str:
    """`%(count)s` is filled in too."""
    text = translations(language()).ngettext(one, many, count)
    return filled(text, {"count": number(count), **values})


def filled(text: str, values: Mapping[str, Any]) -> str:
    """For a sentence that `_` has given without its values."""
    if not values:
        return text
    if ")g" in text:
        text = re.sub(r"%\((\w+)\)g", lambda blank: exact_figure(values[blank[1]]), text)
    return text % {name: _worded(value) for name, value in values.items()}


def _worded(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return listed(value)
    if isinstance(value, str | Message) and from_the_right():
        return isolated(str(value))
    return value


def listed(items: Iterable[object], style: Literal["and", "or"] = "and", most: int = 8) -> str:
    """Past `most` items, the rest are counted."""
    from babel.lists import format_list

    names = list(map(str, items))
    if from_the_right():
        names = list(map(isolated, names))
    if (more := len(names) - most) > 0:
        names[most:] = [ngettext("%(count)s more", "%(count)s more", more)]
    return format_list(names, "standard" if style == "and" else "or", locale(language()))


def joined(sentences: Iterable[str]) -> str:
    """One after another. A Chinese stop is as wide as a letter, and takes no space after it."""
    text = ""
    for sentence in sentences:
        text += sentence if not text or text.rstrip("”）")[-1:] in _WIDE_STOPS else f" {sentence}"
    return text


def shown(value: object) -> str:
    """A value from outside, as a message quotes it."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def isolated(name: str) -> str:
    """Else a name that runs the other way would pull the figure after it to its other side."""
    other_way = _LEFT_TO_RIGHT if from_the_right() else _RIGHT_TO_LEFT
    return f"\u2068{name}\u2069" if other_way.search(name) else name


@dataclass(frozen=True, slots=True)
class Message:
    """A sentence that `str` words for whoever is then reading. Its values may be messages too."""

    text: str
    values: Mapping[str, Any]
    plural: tuple[str, int] | None = None

    def __str__(self) -> str:
        if self.plural:
            return ngettext(self.text, *self.plural, **self.values)
        return _(self.text, **self.values)

    def as_json(self) -> dict[str, Any]:
        return {"text": self.text, "values": _stored(dict(self.values)), "plural": self.plural}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Message":
        def value(item: Any) -> Any:
            if isinstance(item, list):
                return list(map(value, item))
            return cls.from_json(item) if isinstance(item, dict) else item

        values = {name: value(item) for name, item in stored["values"].items()}
        return cls(stored["text"], values, stored["plural"] and tuple(stored["plural"]))


def _stored(value: Any) -> Any:
    if isinstance(value, Message):
        return value.as_json()
    if isinstance(value, dict):
        return {name: _stored(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_stored, value))
    return value if isinstance(value, int | float) else str(value)


def later(text: str, /, **values: Any) -> Message:
    return Message(text, values)


def later_plural(one: str, many: str, count: int, /, **values: Any) -> Message:
    return Message(one, values, (many, count))


class WordedError(Exception):
    """Written for a person, as `_` takes it, and worded in their language when it is shown."""

    def __init__(self, message: str | Message, /, **values: Any):
        super().__init__(Message(message, values) if isinstance(message, str) else message)

    def __reduce__(self) -> tuple[Any, ...]:
        """So that it can come back from a child process, whatever a subclass's `__init__` takes."""
        return type(self).__new__, (type(self), *self.args), vars(self)

    @property
    def message(self) -> Message:
        message: Message = self.args[0]
        return message

    def extra(self) -> Mapping[str, object]:
        """What a program is told beside the sentence."""
        return {}
