"""What privacy asks of a question's kind, since it looks inside no answer and no result."""

from collections.abc import Callable, Iterator
from typing import Any, Protocol

Json = dict[str, Any]
Label = Callable[[str], str]
Lot = dict[str, str]
"""New labels for the old, which sort in the order that was drawn."""


class Reader(Protocol):
    """`decisions.kinds.Kind` explains each."""

    def reason(self, answer: Json) -> str | None: ...

    def without_reason(self, answer: Json) -> Json: ...

    def relabelled_panel(self, panel: Json, label: Label) -> Json: ...

    def by_lot(
        self, panel: Json, analysis: Json, lots: Iterator[Lot]
    ) -> tuple[Lot, Json, Json]: ...
