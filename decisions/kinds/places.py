"""Where a moderator's own texts stand in a part of a record, so that only they are translated."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from decisions.words.wording import Wording


@dataclass(frozen=True)
class Places:
    """Fields by name, at any depth."""

    texts: Collection[str] = ()
    """Each string in one of these is such a text."""
    keyed: Mapping[str, str] = field(default_factory=dict)
    """Objects with such texts as their keys, each with the field that its values are read as."""

    def translated(self, value: Any, wording: Wording, under: str = "") -> Any:
        inherited = under if under in self.texts else ""
        if isinstance(value, str):
            return wording.get(value, value) if inherited else value
        if isinstance(value, list | tuple):
            return [self.translated(each, wording, inherited) for each in value]
        if not isinstance(value, dict):
            return value
        if under not in self.keyed:
            return {k: self.translated(v, wording, inherited or k) for k, v in value.items()}
        keys = [wording.get(key, key) for key in value]
        inner = (self.translated(each, wording, self.keyed[under]) for each in value.values())
        # A group that has lost all its seats can come to read like another, and must stay apart.
        return dict(zip(keys if len(set(keys)) == len(keys) else value, inner, strict=True))
