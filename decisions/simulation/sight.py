"""What a seat is shown when a round opens. A simulated expert acts on this and nothing else."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from decisions.method.result import Floats

# Full n x n preferences, in the order of `Sight.alternatives`. None where a pair is not judged.
Matrix = Sequence[Sequence[float | None]]
# Preferences by pair of alternatives, each pair in the order of `Sight.alternatives`.
Pairs = dict[tuple[str, str], float]


@dataclass(frozen=True)
class Sight:
    """A round of choosing."""

    number: int
    kind: str
    alternatives: Sequence[str]
    opinion: Matrix | None = None
    """Their own, as it stands; None before their first answer."""
    group: Matrix | None = None
    """The median where heads decide, and otherwise the mean."""
    cluster: Matrix | None = None
    """None where the cluster is too small to be shown."""
    leader: str | None = None
    advice: Sequence[Sequence[Any]] = ()
    """Rows of a, b and the advised value."""
    focus: Sequence[Sequence[str]] = ()
    by_heads: bool = False
    unjudged: Sequence[str] = ()
    """Options that were added after they gave their view."""
    criteria: Sequence[str] = ()
    scale: Sequence[int] = (1, 5)

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> "Sight":
        """Read a seat's state, as the API and the socket give it."""
        asking = state["round"]
        return cls(
            number=asking["number"],
            kind=asking["kind"],
            alternatives=state["alternatives"],
            opinion=state["opinion"],
            group=state["group"],
            cluster=state["cluster"] and state["cluster"]["opinion"],
            leader=state["result"] and state["result"]["leader"],
            advice=state["advice"],
            focus=asking["focus"],
            by_heads=asking["judging"]["by_heads"],
            unjudged=state["unjudged"],
            criteria=[each["name"] for each in asking["criteria"]],
            scale=asking["scale"],
        )

    def pairs(self, matrix: Matrix | None) -> Pairs:
        """The pairs that one of these matrices has a figure for."""
        return {
            (a, b): value
            for (i, a), (j, b) in combinations(enumerate(self.alternatives), 2)
            if matrix and (value := matrix[i][j]) is not None
        }

    def in_order(self, a: str, b: str) -> tuple[str, str]:
        return (a, b) if self.alternatives.index(a) < self.alternatives.index(b) else (b, a)

    def advised(self) -> Pairs:
        return {
            (pair := self.in_order(a, b)): value if pair[0] == a else 1 - value
            for a, b, value in self.advice
        }


@dataclass(frozen=True)
class RatingSight:
    """A round of rating each item."""

    number: int
    items: Sequence[str]
    asked: Sequence[str]
    scale: Sequence[int]
    last: Mapping[str, int]
    """Their own ratings in the latest result."""
    medians: Mapping[str, float]

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> "RatingSight":
        items, asking = state["alternatives"], state["round"]
        found = state["result"]["items"] if state["result"] else {}
        last = zip(items, state["last"] or (), strict=False)
        return cls(
            number=asking["number"],
            items=items,
            asked=[items[at] for at in asking["asks"]],
            scale=asking["scale"],
            last={item: rating for item, rating in last if isinstance(rating, int)},
            medians={k: each["median"] for k, each in found.items() if each["median"] is not None},
        )


def sight_of(state: Mapping[str, Any]) -> Sight | RatingSight:
    return (RatingSight if state["question"]["kind"] == "rate" else Sight).from_state(state)


def advice_rows(values: Floats, names: Sequence[str]) -> list[list[list[Any]]]:
    """(m, q) advice, NaN where there is none, as each seat is shown it."""
    pairs = list(combinations(names, 2))
    rows: list[list[list[Any]]] = [[] for _ in values]
    asked = ~np.isnan(values)
    for (at, pair), value in zip(np.argwhere(asked).tolist(), values[asked].tolist(), strict=True):
        rows[at].append([*pairs[pair], value])
    return rows
