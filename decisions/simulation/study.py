"""Play many meetings by each method, on the same panels, and add up the figures."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from decisions.method import variants
from decisions.method.panel import Panel
from decisions.method.settings import Settings
from decisions.simulation import casts, figures
from decisions.simulation.figures import FIGURES, Estimate, Tally
from decisions.simulation.methods import METHODS, heads_alone

# Most real panels are small, so these sizes come up as often as they are listed.
SIZES = (15, 15, 15, 15, 20, 20, 20, 30, 30, 30, 30, 50, 50, 50, 50, 100, 100, 100, 200, 1000)
OPTION_COUNTS = (3, 3, 4, 4, 5, 6, 8, 12)


@dataclass(frozen=True)
class Case:
    """A kind of room, and the methods to try in it."""

    label: str
    methods: tuple[str, ...] = tuple(METHODS)
    settings: Settings = field(default_factory=Settings)
    mix: Mapping[str, float] = field(default_factory=dict)
    panels: tuple[Panel, ...] = ()
    """Real opinions, which meetings take in turn. Without any, rooms are generated."""
    shape: str = "camps"
    sizes: tuple[int, ...] = ()
    """Without any, a real panel sits whole, and a generated room takes one of `SIZES`."""
    option_counts: tuple[int, ...] = OPTION_COUNTS
    traits: Mapping[str, Any] = field(default_factory=dict)
    """Fields of `Expert` that are set alike for everyone, to test an assumption."""

    def cast(self, seed: int, meeting: int) -> casts.Cast:
        chance = np.random.default_rng([seed, meeting])
        own_seed = int(chance.integers(2**62))
        if self.panels:
            panel = self.panels[meeting % len(self.panels)]
            size = int(chance.choice(self.sizes)) if self.sizes else None
            cast = casts.from_panel(panel, seed=own_seed, mix=self.mix, experts=size)
        else:
            m, n = int(chance.choice(self.sizes or SIZES)), int(chance.choice(self.option_counts))
            cast = casts.generate(m, n, seed=own_seed, shape=self.shape, mix=self.mix)
        if self.traits:
            alike = tuple(replace(expert, **self.traits) for expert in cast.experts)
            return replace(cast, experts=alike)
        return cast


@dataclass(frozen=True)
class Inquiry:
    """One table of a study."""

    name: str
    title: str
    figures: tuple[str, ...]
    cases: tuple[Case, ...]
    baseline: str = "version-1"
    """The method that the default is set against, panel by panel."""


@dataclass(frozen=True)
class Finding:
    case: str
    methods: dict[str, dict[str, Estimate | None]]
    """Every figure, by method."""
    against: dict[str, Estimate | None]
    """The default against the inquiry's baseline; empty unless both were played."""


def run_study(
    inquiries: Sequence[Inquiry],
    *,
    meetings: int,
    seed: int = 0,
    jobs: int = 1,
    progress: Callable[[], None] = lambda: None,
) -> dict[str, list[Finding]]:
    """Each inquiry's findings, by name. `progress` is called once per case and meeting.

    The result depends on the seed, and not on the number of jobs.
    """
    cases = [case for inquiry in inquiries for case in inquiry.cases]
    tasks = [(case, meeting) for case in range(len(cases)) for meeting in range(meetings)]
    played = _play_all(cases, seed, tasks, jobs)
    findings: dict[str, list[Finding]] = {inquiry.name: [] for inquiry in inquiries}
    for inquiry in inquiries:
        for case in inquiry.cases:
            tallies = []
            for _ in range(meetings):
                tallies.append(next(played))
                progress()
            findings[inquiry.name].append(_finding(case, inquiry.baseline, tallies))
    return findings


def _finding(case: Case, baseline: str, tallies: Sequence[dict[str, Tally]]) -> Finding:
    by_method = {method: [each[method] for each in tallies] for method in case.methods}
    estimates = {
        method: {name: figures.estimate(own, name) for name in FIGURES}
        for method, own in by_method.items()
    }
    against = {
        name: figures.compare(by_method["default"], by_method[baseline], name)
        for name in FIGURES
        if {"default", baseline} <= by_method.keys()
    }
    return Finding(case.label, estimates, against)


def _play(case: Case, seed: int, meeting: int) -> dict[str, Tally]:
    cast = case.cast(seed, meeting)
    by_heads = heads_alone(cast, case.settings) if cast.bloc_choice else None
    return {
        name: figures.tally(cast, METHODS[name](cast, case.settings), by_heads)
        for name in case.methods
    }


# A worker is sent the cases once, since real panels are large.
_worker_cases: list[Case] = []


def _start_worker(cases: Sequence[Case]) -> None:
    # Ctrl-C reaches every process. The parent alone acts on it, by ending the pool.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _worker_cases[:] = cases
    sys.path.append(os.getcwd())
    for case in cases:
        variants.load(case.settings.as_json())


def _play_in_worker(seed: int, task: tuple[int, int]) -> dict[str, Tally]:
    return _play(_worker_cases[task[0]], seed, task[1])


def _play_all(
    cases: Sequence[Case], seed: int, tasks: Sequence[tuple[int, int]], jobs: int
) -> Iterator[dict[str, Tally]]:
    if jobs == 1:
        yield from (_play(cases[case], seed, meeting) for case, meeting in tasks)
        return
    # Forking would copy the locks of the progress bar's thread.
    with multiprocessing.get_context("spawn").Pool(jobs, _start_worker, (cases,)) as pool:
        yield from pool.imap(partial(_play_in_worker, seed), tasks)
