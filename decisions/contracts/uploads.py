"""What was understood of a file."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from decisions.contracts import kinds


class WayToRead(TypedDict):
    label: str
    choices: dict[str, str]
    """The form fields that pick it."""


class ListedOption(TypedDict):
    name: str
    description: str


class FileRead(TypedDict):
    notes: Sequence[str]
    count: int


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
    source: str
    """The survey tool that wrote the file, if one did."""
    values: str | None
    scale: tuple[float, float] | None
    question: WayToRead | None
    questions: list[WayToRead]
    options: Sequence[str]
    sample: Sequence[tuple[str, kinds.Answer]]
