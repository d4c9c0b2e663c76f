"""All that a kind of question supplies to the brief, the report and the tables."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from decisions.charts.figure import Json, paragraph
from decisions.method.setting_rows import Rule
from decisions.privacy.reader import Said
from decisions.reports.document import Section, Table
from decisions.reports.facts import Facts, GivenAnswer
from decisions.words import _, ngettext


@dataclass(frozen=True)
class Departure:
    """How a decision stands to the result at the time."""

    text: str
    verdict: str = ""
    """That result's, as a sentence."""
    departs: bool = True
    """Unless the decision is just what the room put forward."""

    def __str__(self) -> str:
        return paragraph(self.verdict, self.text)


@dataclass(frozen=True)
class Protocol:
    """The method, as a study must report it. Each is a sentence."""

    method: str
    agreement: str
    weighting: str
    stopping: str
    feedback: str


def stopping(seen: Json | None, max_rounds: int, *, agreed: str, deadlock: str) -> str:
    """For a `Protocol`, with a kind's own sentences for these two."""
    return {
        "agreed": agreed,
        "deadlock": deadlock,
        "max_rounds": ngettext(
            "The limit of %(count)s round was reached.",
            "The limit of %(count)s rounds was reached.",
            max_rounds,
        ),
        None: _("No stopping rule had been met."),
    }[seen["decide"] if seen else None]


class Part(ABC):
    """A `result` is one round of the record's analysis.

    Of that, the common parts read only `round`, `played`, `seats`, `settings`, and `experts` and
    `answered` in `counts`.
    """

    result_columns: ClassVar[Sequence[str]]
    """What the table of rounds says of each result."""
    wide_tables: ClassVar[Collection[str]]
    """Those whose columns are a question's options, so that no two questions can share one."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts

    # The brief, which names no expert

    @abstractmethod
    def headline(self, result: Json, *, set_off: bool = True) -> str:
        """Without a full stop. With `set_off`, long names are in quotes."""

    @abstractmethod
    def differing(self, result: Json, seated: bool) -> Iterable[str]:
        """A sentence on each group that differs from the room, if the reader may be told."""

    def particulars(self, result: Json) -> Iterable[tuple[str, str]]:
        """Whatever else the headline needs, each under its label."""
        return ()

    @abstractmethod
    def departure(self, result: Json) -> Departure: ...

    @abstractmethod
    def without_quorum(self, result: Json) -> str | None:
        """A sentence, if the decision rests on too few answers."""

    def caveats(self, result: Json) -> Iterable[str]:
        """What a reader should know of any round."""
        return ()

    # The full report

    @abstractmethod
    def rules(self) -> Mapping[str, Rule]: ...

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

    @abstractmethod
    def placer(self) -> Callable[[GivenAnswer, Said], Said]:
        """It gives a counted answer's reason the option and stance that its author left unsaid."""

    @abstractmethod
    def put_forward(self, result: Json) -> Collection[str]: ...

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

    def rankings(self) -> bytes | None:
        """In PrefLib's format, if this kind of question ranks and this one has a result."""
        return None
