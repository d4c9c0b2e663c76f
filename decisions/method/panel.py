"""What goes into the method: everything that a round is computed from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from decisions.method.settings import Settings

# An answer as the panel file writes it, after `answers.check_answer`.
Answer = dict[str, Any]
# Who trusts whom, from 0 to 1.
Statement = tuple[str, str, float]


@dataclass(frozen=True)
class RoundInput:
    """One round's answers, with all that was in force when it closed.

    Experts and alternatives are labels that the method never interprets. Alternatives that were
    added or withdrawn, and settings that changed, show by comparison with the round before.
    """

    alternatives: tuple[str, ...]
    answers: Mapping[str, Answer]
    settings: Settings = field(default_factory=Settings)
    trust: Sequence[Statement] = ()
    number: int | None = None
    """As the meeting counted it, where voided rounds left a gap."""
    seats: int | None = None
    """How many could have answered. Without it the quorum is not tested."""
    fresh_look: bool = False
    """The whole question was asked again: no advice, nobody judged, thresholds tested anew."""
    excused: bool = False
    """The facts changed while the round was open: its advice stands, but nobody is judged."""
    recluster: bool = False
    """Set clusters and starting weights afresh."""
    waived: tuple[str, ...] = ()
    """Experts whose latest penalty is undone before this round is judged."""
    removed: tuple[str, ...] = ()
    """Experts who have lost their seat, and whose opinions no longer count."""
    groups: Mapping[str, str] = field(default_factory=dict)
    """By expert, for those who have one. They change no result."""


@dataclass(frozen=True)
class Panel:
    title: str
    rounds: tuple[RoundInput, ...]
    notes: tuple[str, ...] = ()
    """What the reader of the file left out or assumed."""
