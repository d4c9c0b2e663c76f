"""An analysis for the terminal: the result in words, then the tables behind it."""

from collections.abc import Sequence

import numpy as np

from decisions.formats.read import Reading
from decisions.formats.text import counted, listed
from decisions.method.analysis import BEHAVIOURS, summary_json
from decisions.method.opinions import TOLERANCE, pairs, scores
from decisions.method.result import Floats, RoundResult
from decisions.method.words import explanation, headline
from lsgdm_site.terminal.columns import paragraph, short, table

_MOST_EXPERTS = 12


def describe(
    reading: Reading,
    results: Sequence[RoundResult],
    notes: Sequence[str],
    sentences: Sequence[str],
    diagnostics: Sequence[str],
) -> str:
    last = results[-1]
    summary = summary_json(last)
    sections = [
        paragraph(headline(summary)),
        _bullets(explanation(summary)),
        _ranking(last),
        _clusters(last),
        _rounds(results) if len(results) > 1 else "",
        _conduct(results),
        _advice(last),
        _bullets(sentences, "How firm it is"),
        _bullets(diagnostics, "Diagnostics"),
        _bullets([_account(reading), *notes], "What was read"),
    ]
    return "\n\n".join(filter(None, sections))


def _bullets(lines: Sequence[str], heading: str = "") -> str:
    bullets = [paragraph(line, "- ") for line in lines]
    return "\n".join([heading, *bullets] if heading and bullets else bullets)


def _account(reading: Reading) -> str:
    title = f', on "{short(reading.panel.title)}"' if reading.panel.title else ""
    source = f", from {reading.source}" if reading.source else ""
    values = f", as {reading.values}" if reading.values and "rank" not in reading.shape else ""
    return (
        f"{counted(len(reading.experts), 'expert')}, {len(reading.alternatives)} "
        f"alternatives and {counted(len(reading.panel.rounds), 'round')}, in {reading.shape}"
        f"{source}{values}{title}."
    )


def _share(value: float | None) -> str:
    return "" if value is None else f"{value:.0%}"


def _ranking(result: RoundResult) -> str:
    outcome, leader = result.outcome, result.outcome.leader
    headings = [">Place", "Alternative", ">Score"]
    if leader is not None:
        headings.append(f">Prefer {short(result.alternatives[leader])} to it")
    rows: list[list[str]] = []
    for tied in outcome.ranking:
        place = f"{'=' * (len(tied) > 1)}{len(rows) + 1}"
        for i in tied:
            row = [place, short(result.alternatives[i]), f"{outcome.scores[i]:.3f}"]
            if leader is not None:
                row.append("" if i == leader else _share(outcome.head_to_head[leader, i]))
            rows.append(row)
    return table(headings, rows)


def _favourite(result: RoundResult, opinion: Floats) -> str:
    scored = scores(opinion)
    best = np.flatnonzero(scored >= scored.max() - TOLERANCE)
    return listed([short(result.alternatives[i]) for i in best], 2)


def _clusters(result: RoundResult) -> str:
    consensus, settings = result.consensus, result.settings
    sizes = np.bincount(result.clustering.labels)
    rows = [
        (
            k + 1,
            size,
            _share(consensus.cluster_weights[k]),
            f"{consensus.clusters[k]:.3f}",
            f"{settings.cluster_threshold:g}",
            _favourite(result, consensus.cluster_opinions[k]),
        )
        for k, size in enumerate(sizes)
    ]
    whole = (
        "Group",
        len(result.experts),
        "100%",
        f"{consensus.group:.3f}",
        f"{settings.group_threshold:g}",
        _favourite(result, consensus.collective),
    )
    headings = ["Cluster", ">Experts", ">Weight", ">Consensus", ">Threshold", "Top score"]
    return table(headings, [*rows, whole])


def _rounds(results: Sequence[RoundResult]) -> str:
    rows = [
        (
            result.number,
            result.kind,
            int(result.answered.sum()),
            f"{result.consensus.group:.3f}",
            result.outcome.verdict,
            "none" if (i := result.outcome.leader) is None else short(result.alternatives[i]),
            _share(result.outcome.backing),
        )
        for result in results
    ]
    return table(
        [">Round", "Kind", ">Answered", ">Consensus", "Verdict", "Leader", ">Backing"], rows
    )


def _some(headings: Sequence[str], rows: Sequence[Sequence[object]], count: int) -> str:
    if not rows:
        return ""
    more = f"\n... and {count - len(rows)} more; --json has them all." if count > len(rows) else ""
    return table(headings, rows) + more


def _conduct(results: Sequence[RoundResult]) -> str:
    flagged = [(r, h) for r in results for h in np.flatnonzero(r.conduct.flags.any(axis=1))]
    flagged.sort(key=lambda case: case[0].conduct.factor[case[1]])
    rows = [
        (
            short(result.experts[h]),
            result.number,
            ", ".join(BEHAVIOURS[i] for i in np.flatnonzero(result.conduct.flags[h])),
            f"{result.conduct.altruism[h]:.2f}",
            f"{result.conduct.factor[h]:.1f}",
        )
        for result, h in flagged[:_MOST_EXPERTS]
    ]
    return _some(["Flagged", ">Round", "For", ">Altruism", ">Factor"], rows, len(flagged))


def _advice(result: RoundResult) -> str:
    values = result.advice.values
    advised = np.flatnonzero(~np.isnan(values).all(axis=1))
    change = np.nan_to_num(np.abs(values[advised] - result.opinions[advised]))
    ends = np.transpose(pairs(len(result.alternatives)))
    rows = []
    for i in np.argsort(-change.sum(axis=1), kind="stable")[:_MOST_EXPERTS]:
        h, q = advised[i], change[i].argmax()
        a, b = (short(result.alternatives[j]) for j in ends[q])
        largest = f"{a} against {b}: {result.opinions[h, q]:.2f} to {values[h, q]:.2f}"
        rows.append((short(result.experts[h]), int((~np.isnan(values[h])).sum()), largest))
    return _some(["Advised", ">Pairs", "Largest change asked"], rows, len(advised))
