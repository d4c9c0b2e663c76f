"""An analysis for the terminal: the result in words, then the tables behind it."""

from collections.abc import Sequence

import numpy as np

from decisions.formats.read import Reading
from decisions.method.analysis import BEHAVIOURS, summary_json
from decisions.method.opinions import TOLERANCE, pairs, scores
from decisions.method.result import Floats, RoundResult
from decisions.method.words import explanation, headline
from decisions.reports.terms import verdict_name
from decisions.words import _, listed, ngettext, number, percent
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
        _bullets(sentences, _("How firm it is")),
        _bullets(diagnostics, _("Diagnostics")),
        _bullets([_account(reading), *notes], _("What was read")),
    ]
    return "\n\n".join(filter(None, sections))


def _bullets(lines: Sequence[str], heading: str = "") -> str:
    bullets = [paragraph(line, "- ") for line in lines]
    return "\n".join([heading, *bullets] if heading and bullets else bullets)


def _account(reading: Reading) -> str:
    sizes = [
        ngettext("%(count)s expert", "%(count)s experts", len(reading.experts)),
        ngettext("%(count)s alternative", "%(count)s alternatives", len(reading.alternatives)),
        ngettext("%(count)s round", "%(count)s rounds", len(reading.panel.rounds)),
    ]
    said = [_("%(sizes)s, in %(shape)s.", sizes=sizes, shape=reading.shape)]
    if reading.source:
        said.append(_("The file is from %(source)s.", source=reading.source))
    if reading.values:
        said.append(_("Its values were read as %(values)s.", values=reading.values))
    if reading.panel.title:
        said.append(_('The question is "%(title)s".', title=short(reading.panel.title)))
    return " ".join(said)


def _right(heading: str) -> str:
    return f">{heading}"


def _share(value: float | None) -> str:
    return "" if value is None else percent(float(value))


def _ranking(result: RoundResult) -> str:
    outcome, leader = result.outcome, result.outcome.leader
    headings = [_right(_("Place")), _("Alternative"), _right(_("Score"))]
    if leader is not None:
        headings.append(
            _right(_("Prefer %(leader)s to it", leader=short(result.alternatives[leader])))
        )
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
    return listed([short(result.alternatives[i]) for i in best], most=2)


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
        _("Group"),
        len(result.experts),
        percent(1),
        f"{consensus.group:.3f}",
        f"{settings.group_threshold:g}",
        _favourite(result, consensus.collective),
    )
    headings = [
        _("Cluster"),
        _right(_("Experts")),
        _right(_("Weight")),
        _right(_("Consensus")),
        _right(_("Threshold")),
        _("Top score"),
    ]
    return table(headings, [*rows, whole])


def _rounds(results: Sequence[RoundResult]) -> str:
    rows = [
        (
            result.number,
            result.kind,
            int(result.answered.sum()),
            f"{result.consensus.group:.3f}",
            verdict_name(result.outcome.verdict),
            _("none") if (i := result.outcome.leader) is None else short(result.alternatives[i]),
            _share(result.outcome.backing),
        )
        for result in results
    ]
    return table(
        [
            _right(_("Round")),
            _("Kind"),
            _right(_("Answered")),
            _right(_("Consensus")),
            _("Verdict"),
            _("Leader"),
            _right(_("Backing")),
        ],
        rows,
    )


def _some(headings: Sequence[str], rows: Sequence[Sequence[object]], count: int) -> str:
    if not rows:
        return ""
    if count == len(rows):
        return table(headings, rows)
    more = _("... and %(count)s more; --json has them all.", count=number(count - len(rows)))
    return f"{table(headings, rows)}\n{more}"


def _conduct(results: Sequence[RoundResult]) -> str:
    flagged = [(r, h) for r in results for h in np.flatnonzero(r.conduct.flags.any(axis=1))]
    flagged.sort(key=lambda case: case[0].conduct.factor[case[1]])
    rows = [
        (
            short(result.experts[h]),
            result.number,
            listed(BEHAVIOURS[i] for i in np.flatnonzero(result.conduct.flags[h])),
            f"{result.conduct.altruism[h]:.2f}",
            f"{result.conduct.factor[h]:.1f}",
        )
        for result, h in flagged[:_MOST_EXPERTS]
    ]
    return _some(
        [_("Flagged"), _right(_("Round")), _("For"), _right(_("Altruism")), _right(_("Factor"))],
        rows,
        len(flagged),
    )


def _advice(result: RoundResult) -> str:
    values = result.advice.values
    advised = np.flatnonzero(~np.isnan(values).all(axis=1))
    change = np.nan_to_num(np.abs(values[advised] - result.opinions[advised]))
    ends = np.transpose(pairs(len(result.alternatives)))
    rows = []
    for i in np.argsort(-change.sum(axis=1), kind="stable")[:_MOST_EXPERTS]:
        h, q = advised[i], change[i].argmax()
        a, b = (short(result.alternatives[j]) for j in ends[q])
        now, asked = f"{result.opinions[h, q]:.2f}", f"{values[h, q]:.2f}"
        largest = _("%(a)s against %(b)s: %(now)s to %(asked)s", a=a, b=b, now=now, asked=asked)
        rows.append((short(result.experts[h]), int((~np.isnan(values[h])).sum()), largest))
    return _some([_("Advised"), _right(_("Pairs")), _("Largest change asked")], rows, len(advised))
