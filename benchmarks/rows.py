"""One line of a benchmark's result."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """The product's figure for some work, beside a peer's from the same run where there is one."""

    work: str
    ours: float
    peer: str = ""
    theirs: float | None = None
    unit: str = "s"
    note: str = ""
