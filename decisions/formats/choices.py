"""What a user declares about a table, and how a reader asks for it."""

import codecs
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from decisions.formats.cells import read_number
from decisions.formats.tables import COLUMNS, ROWS
from decisions.method.errors import InputError
from decisions.words import Message, later, shown

if TYPE_CHECKING:
    from decisions.contracts.uploads import TableShown

VALUES = ("ranks", "scores", "ratings", "preferences", "ratios")
REPEATS = ("last", "first", "all")
ROLES = (
    *("unused", "name", "surname", "email", "group", "answer", "place", "option", "other"),
    *("criterion", "count", "round", "reason", "language"),
)
# The worst end, then the best: (5, 1) for a scale on which 1 is best.
Scale = tuple[float, float]


@dataclass(frozen=True)
class Choices:
    """Columns and rows count from 1. An empty tuple of columns says that there is none."""

    values: str | None = None
    scale: Scale | None = None
    columns: tuple[int, ...] | None = None
    sheet: str | None = None
    trust_scale: Scale | None = None
    trust_column: str | None = None
    """A heading, or a number."""
    trust_sheet: str | None = None
    trust_words: Mapping[str, float] = field(default_factory=dict)
    words: Mapping[str, float] = field(default_factory=dict)
    blank: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    """Cells that are answers, though they look like none."""
    name_column: tuple[int, ...] | None = None
    group_column: tuple[int, ...] | None = None
    count_column: tuple[int, ...] | None = None
    weight_column: tuple[int, ...] | None = None
    roles: Mapping[int, str] = field(default_factory=dict)
    rows: tuple[int, ...] | None = None
    repeats: str | None = None
    encoding: str | None = None
    expected: Scale | None = None
    """The scale to offer, where the question has one."""

    @classmethod
    def from_text(cls, fields: Mapping[str, Any]) -> "Choices":
        """From a form or a command line. Other fields and empty ones are passed over."""
        return cls().adding(fields)

    def adding(self, fields: Mapping[str, Any]) -> "Choices":
        chosen = {}
        for name, (read, problem) in _FIELDS.items():
            given = fields.get(name) or ""
            if text := ("\n".join(given) if isinstance(given, list) else str(given)).strip():
                try:
                    chosen[name] = read(text)
                except (ValueError, LookupError):
                    known = {"values": VALUES, "repeats": REPEATS}.get(name, ", ".join(ROLES))
                    raise InputError(
                        problem.text, field=name.replace("_", " "), value=shown(text), known=known
                    ) from None
        return replace(self, **chosen)


NO_CHOICES = Choices()


@dataclass(frozen=True)
class Candidate:
    label: str
    choices: dict[str, str]
    """The fields, for `Choices.from_text`, that pick it. Several cells are a line each."""
    outcome: str = ""
    """What it would lead to, such as its winner."""


def way(label: str, **choices: object) -> Candidate:
    return Candidate(label, {name: str(value) for name, value in choices.items()})


class Unsettled(InputError):
    """An error, with its table as far as that was understood."""

    def __init__(self, error: InputError, table: "TableShown | None"):
        super().__init__(error.message)
        self.told = {**error.extra(), **({"table": table} if table else {})}

    def extra(self) -> dict[str, object]:
        return self.told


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
        self.table: TableShown | None = None

    def extra(self) -> dict[str, object]:
        return {"choice": self.choice, "candidates": self.candidates, "table": self.table}


def runs_text(numbers: Iterable[int]) -> str:
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1][1:] = [number]
        else:
            runs.append([number])
    return ",".join("-".join(map(str, run)) for run in runs)


def _runs(text: str, most: int = COLUMNS) -> tuple[int, ...]:
    numbers: list[int] = []
    for run in text.split(","):
        first, dash, last = run.partition("-")
        low, high = int(first), int(last if dash else first)
        if not 1 <= low <= high <= most or len(numbers) > most:
            raise ValueError(text)
        numbers += range(low, high + 1)
    return tuple(dict.fromkeys(numbers))


def _number(text: str) -> float:
    if not (number := read_number(text.strip())):
        raise ValueError(text)
    return number.value


def _scale(text: str) -> Scale:
    worst, best = map(_number, re.split(";" if ";" in text else r",| to |(?<=\d) ?-", text))
    if worst == best:
        raise ValueError(text)
    return worst, best


def _words(text: str) -> dict[str, float]:
    """A word may hold commas, so it is the number that ends each entry."""
    *parts, rest = re.split(r"= ?(-?[\d./]+) ?(?:[,;]|$)", text)
    if rest.strip():
        raise ValueError(text)
    return {word.strip(): _number(n) for word, n in zip(parts[::2], parts[1::2], strict=True)}


def _roles(text: str) -> dict[int, str]:
    entries = (entry.split("=") for entry in text.split(",", 2000))
    return {n: ROLES[ROLES.index(role.strip())] for run, role in entries for n in _runs(run, 2000)}


def _encoding(name: str) -> str:
    # Python's other codecs, such as punycode and unicode_escape, are no file's encoding.
    if not "text".encode(name) or re.search("puny|idna|escape|utf-7", codecs.lookup(name).name):
        raise ValueError(name)
    return name


_ONE_OF = later("%(field)s must be one of %(known)s, not %(value)s")
_TEXT = later("%(field)s must be text, not %(value)s")
_RUNS = later("%(field)s must be numbers from 1, such as 10-15 or 2,4,6, not %(value)s")
_SCALE = later("%(field)s must be two different numbers, such as 0,10, not %(value)s")
_WORDS = later("%(field)s must be like Bad=1,Fair=2,Good=3, not %(value)s")
_COLUMN = later("%(field)s must be a number from 1, or none, not %(value)s")
_ROLES = later("%(field)s must be like 1=name,2-4=answer, not %(value)s; there are %(known)s")
_FIELDS: dict[str, tuple[Callable[[str], Any], Message]] = {
    "values": (lambda text: VALUES[VALUES.index(text.lower())], _ONE_OF),
    "repeats": (lambda text: REPEATS[REPEATS.index(text.lower())], _ONE_OF),
    "columns": (_runs, _RUNS),
    "rows": (lambda text: _runs(text, ROWS), _RUNS),
    "roles": (_roles, _ROLES),
    "encoding": (_encoding, later("%(field)s must be a name such as cp1250, not %(value)s")),
    **dict.fromkeys(("scale", "trust_scale"), (_scale, _SCALE)),
    **dict.fromkeys(("words", "trust_words"), (_words, _WORDS)),
    **dict.fromkeys(("sheet", "trust_sheet", "trust_column"), (str, _TEXT)),
    **dict.fromkeys(("blank", "keep"), (lambda text: tuple(text.splitlines()), _TEXT)),
    **dict.fromkeys(
        ("name_column", "group_column", "count_column", "weight_column"),
        (lambda text: () if text.lower() == "none" else _runs(text), _COLUMN),
    ),
}
