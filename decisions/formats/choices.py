"""What a user says about a file that does not say it itself, and how a reader asks for it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from decisions.formats.cells import read_number
from decisions.formats.tables import COLUMNS
from decisions.method.errors import InputError
from decisions.words import Message, later, shown

VALUES = ("ranks", "scores", "preferences", "ratios")
# The worst end, then the best: (5, 1) for a scale on which 1 is best.
Scale = tuple[float, float]


@dataclass(frozen=True)
class Choices:
    values: str | None = None
    scale: Scale | None = None
    columns: tuple[int, ...] | None = None
    """From 1."""
    sheet: str | None = None
    trust_scale: Scale | None = None
    trust_column: str | None = None
    """A heading, or a number from 1."""
    trust_sheet: str | None = None

    @classmethod
    def from_text(cls, fields: Mapping[str, Any]) -> "Choices":
        """From a form or a command line. Other fields and empty ones are passed over."""
        chosen = {}
        for name, read in _READERS.items():
            if text := str(fields.get(name) or "").strip():
                try:
                    chosen[name] = read(text)
                except ValueError:
                    raise InputError(
                        _UNREADABLE[name].text, value=shown(text), known=VALUES
                    ) from None
        return cls(**chosen)


@dataclass(frozen=True)
class Candidate:
    label: str
    choices: dict[str, str]
    """The fields, for `Choices.from_text`, that pick this candidate."""


class ChoiceNeeded(InputError):
    """The file can be read in more than one way. `choice` names the field of Choices to set.

    The message ends in its own question mark or full stop, since the ways to answer may follow it.
    """

    def __init__(
        self, message: str | Message, choice: str = "", candidates: Sequence[Candidate] = ()
    ):
        super().__init__(message)
        self.choice = choice
        self.candidates = tuple(candidates)

    def extra(self) -> dict[str, object]:
        return {"choice": self.choice, "candidates": self.candidates}


def scale_text(scale: Scale) -> str:
    return f"{scale[0]:.15g},{scale[1]:.15g}"


def columns_text(columns: Sequence[int]) -> str:
    runs: list[list[int]] = []
    for column in columns:
        if runs and runs[-1][-1] == column - 1:
            runs[-1][1:] = [column]
        else:
            runs.append([column])
    return ",".join("-".join(map(str, run)) for run in runs)


def _scale(text: str) -> Scale:
    ends = re.split(";" if ";" in text else r",| to |(?<=\d) ?-", text)
    worst, best = (read_number(end.strip()) for end in ends)
    if not worst or not best or worst.value == best.value:
        raise ValueError(text)
    return worst.value, best.value


def _columns(text: str) -> tuple[int, ...]:
    columns: dict[int, None] = {}
    for run in text.split(",", 2000):
        first, dash, last = run.partition("-")
        low, high = int(first), int(last if dash else first)
        if not 1 <= low <= high <= COLUMNS:
            raise ValueError(text)
        columns |= dict.fromkeys(range(low, high + 1))
    return tuple(columns)


_READERS: dict[str, Callable[[str], Any]] = {
    "values": lambda text: VALUES[VALUES.index(text.lower())],
    "scale": _scale,
    "columns": _columns,
    "sheet": str,
    "trust_scale": _scale,
    "trust_column": str,
    "trust_sheet": str,
}
_UNREADABLE = {
    "values": later("values must be one of %(known)s, not %(value)s"),
    "scale": later("scale must be two different numbers, such as 0,10, not %(value)s"),
    "columns": later("columns must be numbers from 1, such as 10-15 or 2,4,6, not %(value)s"),
    "trust_scale": later("trust scale must be two different numbers, such as 0,10, not %(value)s"),
}
