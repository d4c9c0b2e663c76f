"""Each expert's opinion, advice, cluster and standing, as their phone is sent them."""

from collections.abc import Collection
from typing import Any

import numpy as np
import orjson

from decisions.kinds.parts import Asked
from decisions.method.analysis import BEHAVIOURS
from decisions.method.conduct import COVERING_TRUST, SLIGHT_SHORTFALL, slip_allowed
from decisions.method.opinions import LEAST_LEAN, linked
from decisions.method.result import Floats, RoundResult
from decisions.method.settings import Settings
from decisions.method.standing import FLOOR, RECOVERY, standing
from decisions.privacy import too_few


class Positions:
    """Where each expert stands in a result, laid out for the options now on offer."""

    def __init__(self, asked: Asked, result: RoundResult, waived: Collection[str]):
        self.result = result
        self.row = {expert: row for row, expert in enumerate(result.experts)}
        keys, offered = result.alternatives, [option.key for option in asked.options.offered]
        first, second = np.triu_indices(len(keys), 1)
        q, n = len(first), len(keys)
        # Where each cell of the matrix is found in [p, 1 - p, 0.5, NaN].
        cells = np.full((n + 1, n + 1), 2 * q + 1)
        cells[first, second], cells[second, first] = np.arange(q), q + np.arange(q)
        cells[range(n), range(n)] = 2 * q
        at = [keys.index(key) if key in keys else n for key in offered]
        self.cells, self.columns = cells[np.ix_(at, at)], at
        names = asked.options.names
        self.pairs = [(names[keys[i]], names[keys[j]]) for i, j in zip(first, second, strict=True)]
        current = asked.round
        fresh = current and current.kind == "fresh" and current.status != "closed"
        on_offer = np.isin(keys, offered) & (not fresh)
        self.advised = ~np.isnan(result.advice.values) & on_offer[first] & on_offer[second]
        by_heads = result.settings.by_heads
        self.opinions = (
            np.where(linked(result.given), result.opinions, np.nan) if by_heads else result.opinions
        )
        self.judged = dict(zip(keys, ~result.unseen.T, strict=True))
        self.unseen: dict[int, list[str]] = {}
        for row, column in np.argwhere(result.unseen & np.isin(keys, offered)).tolist():
            self.unseen.setdefault(row, []).append(names[keys[column]])
        # With these, a phone that has no signal can still say what an answer will mean.
        limits = {
            "lowest": FLOOR,
            "recovery": RECOVERY,
            "covering_trust": COVERING_TRUST,
            "slight_shortfall": SLIGHT_SHORTFALL,
            "least_lean": LEAST_LEAN,
            "slip": slip_allowed(Settings.stored(asked.settings)),
        }
        self.limits = orjson.Fragment(orjson.dumps(limits))
        sizes = np.bincount(result.clustering.labels)
        self.clusters = [self._cluster(k, int(size)) for k, size in enumerate(sizes)]
        givers = result.conduct.cover[:, 0].astype(int)
        self.covered = np.bincount(givers, minlength=len(result.experts))
        self.waived, ledger = waived, result.ledger
        before = standing(ledger.factors[:, :-1], ledger.recovered[:, :-1])
        self.stood = dict(zip(ledger.experts, before.tolist(), strict=True))

    def matrix(self, pairs: Floats) -> Floats:
        return np.concatenate((pairs, 1 - pairs, (0.5, np.nan))).round(6)[self.cells]

    def _cluster(self, k: int, size: int) -> orjson.Fragment | None:
        # One or two outside it could be worked out from the room's figures and its own.
        rest = len(self.result.experts) - size
        if too_few(size) or (rest and too_few(rest)):
            return None
        consensus = self.result.consensus
        cluster = {
            "size": size,
            "opinion": self.matrix(consensus.cluster_opinions[k]),
            "consensus": consensus.clusters[k],
            "consensus_if_followed": self.result.advice.clusters_if_followed[k],
        }
        return orjson.Fragment(orjson.dumps(cluster, option=orjson.OPT_SERIALIZE_NUMPY))

    def _ratings(self, row: int) -> dict[str, Floats] | None:
        settings = self.result.settings
        if not settings.criteria or np.isnan(given := self.result.ratings[row]).all():
            return None
        low, high = settings.scale
        return {
            criterion["name"]: np.append(low + (high - low) * shares, np.nan).round(6)[self.columns]
            for criterion, shares in zip(settings.criteria, given, strict=True)
        }

    def of(self, row: int) -> dict[str, Any]:
        result, conduct = self.result, self.result.conduct
        asked = self.advised[row].nonzero()[0]
        values = result.advice.values[row, asked].tolist()
        judged = None
        if conduct.judged[row]:
            judged = {
                "flags": [b for b, up in zip(BEHAVIOURS, conduct.flags[row], strict=True) if up],
                "altruism": conduct.altruism[row],
                "factor": conduct.factor[row],
            }
        return {
            "opinion": self.matrix(self.opinions[row]),
            "cluster": self.clusters[result.clustering.labels[row]],
            "advice": [(*self.pairs[p], v) for p, v in zip(asked.tolist(), values, strict=True)],
            "ratings": self._ratings(row),
            "standing": {
                "value": result.standing[row],
                "before": self.stood[result.experts[row]],
                "waived": result.experts[row] in self.waived,
                "judged": judged,
                "covered": self.covered[row],
                "unseen": self.unseen.get(row, ()),
                "limits": self.limits,
            },
        }
