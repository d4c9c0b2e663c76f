"""Each expert's standing, kept as a history so that any penalty can be undone."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from decisions.method.result import Bools, Floats, Ints, Ledger

FLOOR = 0.2
RECOVERY = 0.2


def empty_ledger() -> Ledger:
    return Ledger((), np.empty(0), np.empty((0, 0)), np.empty((0, 0), bool))


def enrolled(ledger: Ledger, experts: Sequence[str]) -> tuple[Ledger, Ints]:
    """The ledger with a row for every one of `experts`, and which rows those are."""
    known = tuple(dict.fromkeys((*ledger.experts, *experts)))
    row = {label: h for h, label in enumerate(known)}
    shape = len(known) - len(ledger.experts), ledger.factors.shape[1]
    grown = Ledger(
        experts=known,
        shares=np.concatenate([ledger.shares, np.ones(shape[0])]),
        factors=np.concatenate([ledger.factors, np.ones(shape)]),
        recovered=np.concatenate([ledger.recovered, np.zeros(shape, bool)]),
    )
    return grown, np.array([row[label] for label in experts], np.intp)


def waive(ledger: Ledger, experts: Sequence[str]) -> Ledger:
    """The ledger without the latest penalty of each of `experts`, once for each mention."""
    factors = ledger.factors.copy()
    row = {label: h for h, label in enumerate(ledger.experts)} if experts else {}
    for h in (row[label] for label in experts if label in row):
        factors[h, np.flatnonzero(factors[h] < 1)[-1:]] = 1
    return replace(ledger, factors=factors)


def recorded(ledger: Ledger, rows: Ints, shares: Floats, factor: Floats, recovers: Bools) -> Ledger:
    """The ledger with one more round, for the experts in `rows`."""
    size = len(ledger.experts)
    grown = Ledger(
        experts=ledger.experts,
        shares=ledger.shares.copy(),
        factors=np.column_stack([ledger.factors, np.ones(size)]),
        recovered=np.column_stack([ledger.recovered, np.zeros(size, bool)]),
    )
    grown.shares[rows], grown.factors[rows, -1], grown.recovered[rows, -1] = (
        shares,
        factor,
        recovers,
    )
    return grown


def standing(factors: Floats, recovered: Bools) -> Floats:
    """(m,) from 1, multiplied by each round's factor or given a little back, within [0.2, 1]."""
    now = np.ones(len(factors))
    for factor, recovers in zip(factors.T, recovered.T, strict=True):
        now = np.clip(now * factor + RECOVERY * recovers, FLOOR, 1)
    return now.round(12)
