"""Mutual trust, from stated values alone."""

import numpy as np

from decisions.method.result import Bools, Floats, Ints
from decisions.method.trust import Trust


def stated_mutual(trust: Trust) -> tuple[Ints, Floats, Bools]:
    """The (c, 2) pairs with a statement, the mean of their one or two, and which have two."""
    m = trust.size
    keys = np.minimum(trust.source, trust.target) * m + np.maximum(trust.source, trust.target)
    keys, pair, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return np.column_stack(np.divmod(keys, m)), np.bincount(pair, trust.value) / counts, counts == 2
