"""WS for thousands of rankings, beside pymcdm."""

import time
import timeit
from pathlib import Path

import numpy as np
from pymcdm import correlations

from benchmarks.rows import Row
from decisions.method.similarity import ws

RANKINGS = 5000


def measure(seed: int, files: list[Path]) -> list[Row]:
    """Rankings are drawn from the seed; no file is read."""
    rng = np.random.default_rng(seed)
    return [_row(rng, items) for items in (8, 30)]


def _row(rng: np.random.Generator, items: int) -> Row:
    rankings = rng.permuted(np.tile(np.arange(1, items + 1), (RANKINGS, 1)), axis=1)
    reference = rankings[0]
    runs = (
        lambda: ws(reference, rankings),
        lambda: [correlations.ws(reference, y) for y in rankings],
    )
    ours, theirs = (min(timeit.repeat(run, timer=time.process_time, number=1)) for run in runs)
    difference = np.abs(np.subtract(runs[0](), runs[1]())).max()
    return Row(
        f"WS for {RANKINGS} rankings of {items}",
        ours,
        "pymcdm",
        theirs,
        note=f"CPU time, checking the ranks included; largest difference {difference:.0e}",
    )
