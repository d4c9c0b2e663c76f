"""What privacy asks of a question's kind, since it looks inside no answer and no result."""

from collections.abc import Callable, Container, Iterator
from typing import Any, NamedTuple, Protocol

Json = dict[str, Any]
Label = Callable[[str], str]
Lot = dict[str, str]
"""New labels for the old, which sort in the order that was drawn."""


class Said(NamedTuple):
    """A reason that came with an answer."""

    text: str
    option: str | None = None
    stance: str | None = None
    """`for` or `against` the option, or empty for neither. None leaves it to `Kind.placer`."""


class Reader(Protocol):
    """`decisions.kinds.Kind` explains each."""

    def reasons(self, answer: Json) -> list[Said]: ...

    def without_reasons(self, answer: Json, texts: Container[str]) -> Json: ...

    def relabelled_panel(self, panel: Json, label: Label) -> Json: ...

    def by_lot(
        self, panel: Json, analysis: Json, lots: Iterator[Lot]
    ) -> tuple[Lot, Json, Json]: ...
