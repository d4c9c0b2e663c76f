"""What a meeting hands to a kind of question, and gets back. Options stand as their keys."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, NotRequired

from typing_extensions import TypedDict

from decisions.kinds.options import Option, Options
from decisions.method.panel import RoundInput, Statement
from decisions.method.rating.rounds import RatingRound

Json = dict[str, Any]
NameOf = Callable[[str], str]
Figures = dict[str, "Figures | None"]
"""The fields of an object, or of each in a list, that hold figures.

None takes all of a field's value. A name that ends in `?` may be missing, and `*` is every name.
"""


class Stored(NamedTuple):
    """A seat's answer in a round, as it now stands."""

    answer: Json
    revision: int
    entered: bool


class Terms(TypedDict):
    """What was in force when a round closed. `RoundInput` explains those that it shares."""

    number: int
    alternatives: list[str]
    added: dict[str, int]
    """The meeting's revision when each alternative went on offer."""
    settings: Json
    seats: int | None
    absent: list[str]
    removed: list[str]
    fresh_look: bool
    excused: bool
    recluster: bool
    waived: list[str]
    asked: NotRequired[list[int]]
    """Positions in `alternatives`, for an itemwise kind."""


def stated_terms(number: int, options: Sequence[str], given: RoundInput | RatingRound) -> Terms:
    """Of a round in a panel, as far as every kind has them."""
    return Terms(
        number=number,
        alternatives=list(options),
        added={},
        settings=given.settings.as_json(),
        seats=given.seats,
        absent=[],
        removed=list(given.removed),
        fresh_look=False,
        excused=False,
        recluster=False,
        waived=[],
    )


class Given(NamedTuple):
    """All that a round is played from."""

    terms: Terms
    answers: Mapping[str, Json]
    trust: Sequence[Statement]
    groups: Mapping[str, str] = {}
    """By seat, for those that have one."""


@dataclass(frozen=True, eq=False)
class Played:
    """A round's result. The meeting steers by these fields, and only its kind reads `whole`."""

    number: int
    count: int
    """How many of the question's rounds count so far."""
    experts: Sequence[str]
    """The seats that hold an opinion."""
    ever_counted: Sequence[str]
    verdict: str
    recommended: Sequence[str]
    """The options that are put forward. There are none in a tie."""
    decide: str | None
    """Why the decision should be asked for now."""
    next_round: str
    whole: Any


@dataclass(frozen=True)
class Asking:
    """A question's latest round."""

    kind: str
    status: str
    opened_revision: int
    asks: Sequence[str] | None = None
    """The options that it asks about, for an itemwise kind."""


@dataclass(frozen=True)
class Asked:
    """A question as it stands."""

    options: Options
    settings: Json
    round: Asking | None
    result: Played | None
    anonymous: bool = False

    @property
    def added_this_round(self) -> list[Option]:
        opened = self.round.opened_revision if self.round else 0
        return [option for option in self.options.offered if option.added > opened]

    @property
    def asks(self) -> list[str]:
        """The options on offer that the latest round asks about."""
        offered = [option.key for option in self.options.offered]
        if self.round is None or self.round.asks is None:
            return offered
        asks = set(self.round.asks)
        return [key for key in offered if key in asks]

    @property
    def open(self) -> bool:
        return self.round is not None and self.round.status == "open"
