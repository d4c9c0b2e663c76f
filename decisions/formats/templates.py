"""A file to fill in, for each shape that the readers take."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

from decisions.formats.tables import write_csv
from decisions.words import Message, _, later

Rows = list[list[str]]
Labels = Sequence[str]


@dataclass(frozen=True)
class Template:
    label: Message
    rows: Callable[[Labels, Labels], Rows]
    """From the alternatives and the experts. The brackets tell the readers its values."""


def _grid(instruction: str, headings: Labels, experts: Labels) -> Rows:
    blanks = [""] * len(headings)
    return [[instruction], ["expert", *headings], *([expert, *blanks] for expert in experts)]


def _pairs() -> str:
    says = _("1 is wholly for the first of a pair, 0.5 is equal and 0 is wholly for the second")
    return f"{says} [values=preferences]"


TEMPLATES = {
    "ranks": Template(
        later("Ranks: a column for each option"),
        lambda names, experts: _grid(
            _("Rank the options (1 is best)") + " [values=ranks]", names, experts
        ),
    ),
    "scores": Template(
        later("Scores: a column for each option"),
        lambda names, experts: _grid(
            _("Score each option from 0 to 10") + " [values=scores scale=0-10]", names, experts
        ),
    ),
    "pairs": Template(
        later("Pairs: a column for each pair"),
        lambda names, experts: _grid(
            _pairs(), [f"{a} vs {b}" for a, b in combinations(names, 2)], experts
        ),
    ),
    "long": Template(
        later("Pairs: a row for each pair"),
        lambda names, experts: [
            [_pairs()],
            ["expert", "a", "b", "preference"],
            # Neighbouring pairs connect all the options, which is enough.
            *([expert, *names[i : i + 2], ""] for expert in experts for i in range(len(names) - 1)),
        ],
    ),
    "trust": Template(
        later("Trust: a row for each statement"),
        lambda _names, experts: [
            [_("Trust runs from 0 (none) to 1 (full)") + " [scale=0-1]"],
            ["from", "to", "trust"],
            *([expert, "", ""] for expert in experts),
        ],
    ),
    "trust-matrix": Template(
        later("Trust: a matrix, for a small panel"),
        lambda _names, experts: _grid(
            _("Each row's trust in each column, from 0 to 1") + " [scale=0-1]",
            experts[:500],
            experts[:500],
        ),
    ),
    "roster": Template(
        later("Roster: names and addresses"), lambda *_: [["name", "email", "group"]]
    ),
    "options": Template(
        later("Options, with descriptions"),
        lambda names, _: [["option", "description"], *([name, ""] for name in names)],
    ),
}


def template_csv(name: str, alternatives: Labels = (), experts: Labels = ()) -> bytes:
    """A template for a meeting's own options and seats, or else for placeholders."""
    rows = TEMPLATES[name].rows(
        alternatives or ["Option A", "Option B", "Option C"],
        experts or ["Expert 1", "Expert 2", "Expert 3"],
    )
    return write_csv(rows)
