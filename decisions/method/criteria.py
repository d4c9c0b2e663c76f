"""The options by criteria: how the room rated them, and on which criterion it disagrees."""

import numpy as np

from decisions.contracts.choose.criteria import CriteriaTable, RatedCriterion, RoomCriteria
from decisions.method.opinions import weighted
from decisions.method.ordering import rank
from decisions.method.result import Floats, RoundResult


def shares(result: RoundResult) -> Floats:
    """(c,) each criterion's share of the weight."""
    weights = np.array([each["weight"] for each in result.settings.criteria])
    return weights / weights.sum()


def for_the_room(result: RoundResult, fewest: int = 1) -> RoomCriteria | None:
    """Medians, of the cells that at least `fewest` experts rated."""
    if not result.settings.criteria:
        return None
    ratings, rated = _on_scale(result), (~np.isnan(result.ratings)).sum(axis=0)
    shown = rated >= fewest
    medians = np.full(shown.shape, np.nan)
    medians[shown] = np.nanmedian(ratings[:, shown], axis=0)
    gaps = np.nansum(np.abs(ratings - medians), axis=(0, 2))
    spreads = gaps / np.where(shown.any(axis=1), (rated * shown).sum(axis=1), np.nan)
    rows: list[RatedCriterion] = [
        {
            **criterion,
            "share": shares(result).item(c),
            "rated": dict(zip(result.alternatives, rated[c].tolist(), strict=True)),
            "medians": _by_option(result, medians[c]),
            "spread": _figure(spreads.item(c)),
        }
        for c, criterion in enumerate(result.settings.criteria)
    ]
    widest, *others = rank(spreads, np.flatnonzero(~np.isnan(spreads)).tolist()) or [()]
    return {
        "scale": list(result.settings.scale),
        "rows": rows,
        "most_divided": rows[widest[0]]["name"] if others and len(widest) == 1 else None,
    }


def table(result: RoundResult) -> CriteriaTable | None:
    if not (medians := for_the_room(result)):
        return None
    rated = (~np.isnan(result.ratings)).sum(axis=0)
    means = np.nansum(_on_scale(result), axis=0) / np.where(rated > 0, rated, np.nan)
    names = (each["name"] for each in result.settings.criteria)
    return {
        **medians,
        "means": {name: _by_option(result, row) for name, row in zip(names, means, strict=True)},
        "totals": _by_option(result, weighted(means, shares(result))),
    }


def _on_scale(result: RoundResult) -> Floats:
    low, high = result.settings.scale
    return (low + (high - low) * result.ratings).round(12)


def _figure(value: float) -> float | None:
    return None if np.isnan(value) else value


def _by_option(result: RoundResult, values: Floats) -> dict[str, float | None]:
    return dict(zip(result.alternatives, map(_figure, values.tolist()), strict=True))
