"""What a seat is shown when a round opens. A simulated expert acts on this and nothing else."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from decisions.method.result import Floats

# Full n x n preferences, in the order of `Sight.alternatives`.
Matrix = Sequence[Sequence[float | None]]


@dataclass(frozen=True)
class Sight:
    number: int
    kind: str
    alternatives: Sequence[str]
    opinion: Matrix | None = None
    """Their own, as it stands; None before their first answer."""
    group: Matrix | None = None
    cluster: Matrix | None = None
    """None where the cluster is too small to be shown."""
    leader: str | None = None
    advice: Sequence[Sequence[Any]] = ()
    """Rows of a, b and the advised value."""
    focus: Sequence[Sequence[str]] = ()

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> "Sight":
        """Read a seat's state, as the API and the socket give it."""
        return cls(
            number=state["round"]["number"],
            kind=state["round"]["kind"],
            alternatives=state["alternatives"],
            opinion=state["opinion"],
            group=state["group"],
            cluster=state["cluster"] and state["cluster"]["opinion"],
            leader=state["result"] and state["result"]["leader"],
            advice=state["advice"],
            focus=state["round"]["focus"],
        )


def advice_rows(values: Floats, names: Sequence[str]) -> list[list[list[Any]]]:
    """(m, q) advice, NaN where there is none, as each seat is shown it."""
    pairs = list(combinations(names, 2))
    rows: list[list[list[Any]]] = [[] for _ in values]
    asked = ~np.isnan(values)
    for (at, pair), value in zip(np.argwhere(asked).tolist(), values[asked].tolist(), strict=True):
        rows[at].append([*pairs[pair], value])
    return rows
