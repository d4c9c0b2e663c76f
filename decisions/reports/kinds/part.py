"""All that a kind of question supplies to the brief, the report and the tables."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from decisions.charts.figure import Chart, Json
from decisions.method.errors import InputError
from decisions.method.setting_rows import Rule
from decisions.reports.document import Section, Table
from decisions.reports.facts import Facts


@dataclass(frozen=True)
class Opposition:
    """The answers that went against the outcome, whose reasons the minority report puts first."""

    heading: str
    answers: Collection[tuple[int, str]]
    """Each as its round and its seat."""


@dataclass(frozen=True)
class Protocol:
    """The method, as a study must report it. Each is a sentence."""

    method: str
    agreement: str
    weighting: str
    stopping: str
    feedback: str


class Part(ABC):
    """A `result` is one round of the record's analysis.

    Of that, the common parts read only `round`, `played`, `seats`, `settings`, and `experts` and
    `answered` in `counts`.
    """

    rules: ClassVar[Mapping[str, Rule]]
    result_columns: ClassVar[Sequence[str]]
    """What the table of rounds says of each result."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts

    # The brief, which tells only of the group

    @abstractmethod
    def headline(self, result: Json, *, set_off: bool = True) -> str:
        """Without a full stop. With `set_off`, long names are in quotes."""

    @abstractmethod
    def grounds(self, result: Json) -> list[str]:
        """The sentences under the headline."""

    @abstractmethod
    def key_figures(self, result: Json) -> Iterable[tuple[str, str]]: ...

    @abstractmethod
    def chart(self, result: Json) -> Chart: ...

    @abstractmethod
    def departure(self, result: Json, decided: Json) -> str:
        """How the decision stands to the result that stood."""

    def caveats(self, result: Json) -> Iterable[str]:
        """What a reader should know of a round other than the one that stood."""
        return ()

    # The full report

    @abstractmethod
    def method(self) -> str:
        """How this kind of question works, in a paragraph."""

    @abstractmethod
    def counted(self, result: Json) -> Collection[str]:
        """The seats whose opinion is in the result."""

    @abstractmethod
    def sections(self) -> list[Section]:
        """They stand between who took part and the minority report."""

    @abstractmethod
    def protocol(self, result: Json) -> Protocol: ...

    def opposition(self) -> Opposition | None:
        return None

    # The tables

    @abstractmethod
    def result_cells(self, result: Json) -> list[Any]:
        """Under `result_columns`."""

    @abstractmethod
    def result_tables(self) -> list[Table]: ...

    def expert_tables(self) -> list[Table]:
        """What was concluded about each expert. They come before the answers."""
        return []

    def opinion_tables(self) -> list[Table]:
        """What the answers amount to. They come after them."""
        return []

    def table_notes(self) -> Iterable[str]:
        return ()

    def rankings(self) -> bytes:
        raise InputError("This kind of question has no rankings.")
