"""What was understood of a file."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from decisions.contracts import kinds


class WayToRead(TypedDict):
    label: str
    choices: dict[str, str]
    """The form fields that pick it."""
    outcome: str
    """What it would lead to, such as its winner."""


class ColumnShown(TypedDict):
    number: int
    heading: str
    label: str
    """Its heading, without the question of a grid."""
    role: str
    cells: Sequence[str]


class TableShown(TypedDict):
    """A table's first rows of answers, and what it is taken to mean."""

    question: str
    sheet: str
    sheets: Sequence[str]
    rows: str
    """All that are read, as in 2-41."""
    numbers: Sequence[int]
    """Of the rows that are shown."""
    columns: Sequence[ColumnShown]
    values: str | None
    scale: tuple[float, float] | None
    words: dict[str, float | None]


class ListedOption(TypedDict):
    name: str
    description: str


class FileRead(TypedDict):
    notes: Sequence[str]
    count: int
    table: TableShown | None


class ListRead(FileRead):
    sample: Sequence[tuple[str, str]]
    """Names, each with its email address or its description."""


class TrustRead(FileRead):
    shape: str
    scale: tuple[float, float]
    sample: Sequence[tuple[str, str, float]]


class OpinionsRead(FileRead):
    title: str
    shape: str
    values: str | None
    scale: tuple[float, float] | None
    questions: list[WayToRead]
    options: Sequence[str]
    sample: Sequence[tuple[str, kinds.Answer]]
    row: int | None
    """Where the first of the sample stands in the table."""
