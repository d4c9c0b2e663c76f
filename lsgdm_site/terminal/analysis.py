"""An analysis for the terminal: the result in words, then the tables behind it."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from decisions.contracts.choose.analysis import RoundSummary
from decisions.formats.read import Reading
from decisions.method.analysis import BEHAVIOURS, summary_json
from decisions.method.opinions import pairs, scores
from decisions.method.ordering import line, rank
from decisions.method.result import Floats, RoundResult
from decisions.method.words import differing, explanation, headline, what_next
from decisions.reports.terms import round_kind_name, verdict_name
from decisions.words import (
    _,
    exact_figure,
    figure,
    joined,
    later,
    listed,
    ngettext,
    number,
    percent,
)
from lsgdm_site.terminal.columns import bullets, paragraph, right, short, short_names, table

_MOST_EXPERTS = 12
_FLAGS = {"refusal": later("refusal"), "drift": later("drift"), "sinking": later("sinking")}
_VALUES = {
    "ranks": later("ranks"),
    "scores": later("scores"),
    "ratings": later("ratings"),
    "preferences": later("preferences"),
    "ratios": later("ratios"),
}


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
        paragraph(headline(summary, _quoted)),
        bullets([*explanation(summary, _quoted), what_next(summary, _quoted)]),
        _ranking(last),
        _criteria(last, summary),
        _groups(summary),
        bullets(differing(summary["groups"], _quoted)),
        _clusters(last),
        _rounds(results) if len(results) > 1 else "",
        _conduct(results),
        _advice(last),
        bullets(sentences, _("How firm it is")),
        bullets(diagnostics, _("Diagnostics")),
        bullets([account(reading), *notes], _("What was read")),
    ]
    return "\n\n".join(filter(None, sections))


def account(reading: Reading) -> str:
    sizes = [
        ngettext("%(count)s expert", "%(count)s experts", len(reading.experts)),
        ngettext("%(count)s alternative", "%(count)s alternatives", len(reading.alternatives)),
        ngettext("%(count)s round", "%(count)s rounds", len(reading.panel.rounds)),
    ]
    said = [_("%(sizes)s, in %(shape)s.", sizes=sizes, shape=reading.shape)]
    layout, about = reading.draft.layout, reading.draft.mapping.about
    if layout and reading.arrangement == "alternatives" and reading.values != "ranks":
        # Nothing tells a column of other numbers on the same scale from an option's.
        taken = [column.name for column in layout.columns if column.position in about]
        said.append(
            _(
                "The columns taken as options are %(columns)s; --columns picks others.",
                columns=listed(taken, most=len(taken)),
            )
        )
    if reading.values and reading.scale:
        worst, best = reading.scale
        said.append(
            _(
                "Its values were read as %(values)s, from %(worst)g (worst) to %(best)g (best).",
                values=_VALUES.get(reading.values, reading.values),
                worst=worst,
                best=best,
            )
        )
    elif reading.values:
        said.append(
            _(
                "Its values were read as %(values)s.",
                values=_VALUES.get(reading.values, reading.values),
            )
        )
    if reading.panel.title:
        said.append(_('The question is "%(title)s".', title=short(reading.panel.title)))
    return joined(said)


def _share(value: float | None) -> str:
    return "" if value is None else percent(float(value))


def _quoted(name: str) -> str:
    return _('"%(name)s"', name=name)


def _ranking(result: RoundResult) -> str:
    """The one order. Where heads decide it, scores would be a second one."""
    outcome, names = result.outcome, short_names(result.alternatives)
    order = [i for tied in outcome.ranking for i in tied]
    places = [
        f"{'=' * (len(tied) > 1)}{order.index(tied[0]) + 1}"
        for tied in outcome.ranking
        for _i in tied
    ]
    columns = {
        right(_("Place")): places,
        _("Option"): [names[result.alternatives[i]] for i in order],
    }
    if outcome.support is None:
        columns[right(_("Score"))] = [figure(outcome.scores[i], places=3) for i in order]
    backing = [_share(outcome.head_to_head[a, b]) for a, b in pairwise(order)]
    columns[right(_("Preferred to the next by"))] = [*backing, ""]
    return table(list(columns), list(zip(*columns.values(), strict=True)))


def _criteria(result: RoundResult, summary: RoundSummary) -> str:
    if not (criteria := summary["criteria"]):
        return ""
    names = short_names(result.alternatives)
    order = [result.alternatives[i] for tied in result.outcome.ranking for i in tied]
    headings = [
        right(f"{short(row['name'])} ({percent(row['share'])})") for row in criteria["rows"]
    ]
    means = [criteria["means"][row["name"]] for row in criteria["rows"]]
    rows = [
        (names[name], *("" if (mean := each[name]) is None else figure(mean) for each in means))
        for name in order
    ]
    return table([_("Mean rating"), *headings], rows)


def _groups(summary: RoundSummary) -> str:
    names = short_names(summary["alternatives"])
    rows = [
        (
            short(name),
            group["size"],
            verdict_name(group["verdict"]),
            listed(map(names.get, group["leaders"]), most=3),
            _share(group["backing"]),
        )
        for name, group in summary["groups"].items()
    ]
    return table(
        [_("Group"), right(_("Experts")), _("Verdict"), _("First"), right(_("Backing"))], rows
    )


def _favourite(result: RoundResult, opinion: Floats) -> str:
    names, winners = short_names(result.alternatives), result.settings.winners
    above, tied = line(rank(scores(opinion), list(range(len(names)))), winners)
    return listed([names[result.alternatives[i]] for i in above + tied], most=winners + 1)


def _clusters(result: RoundResult) -> str:
    consensus, settings = result.consensus, result.settings
    sizes = np.bincount(result.clustering.labels)
    rows = [
        (
            k + 1,
            size,
            _share(consensus.cluster_weights[k]),
            figure(consensus.clusters[k], places=3),
            exact_figure(settings.cluster_threshold),
            _favourite(result, consensus.cluster_opinions[k]),
        )
        for k, size in enumerate(sizes)
    ]
    whole = (
        _("All"),
        len(result.experts),
        percent(1),
        figure(consensus.group, places=3),
        exact_figure(settings.group_threshold),
        "",
    )
    headings = [
        _("Cluster"),
        right(_("Experts")),
        right(_("Weight")),
        right(_("Consensus")),
        right(_("Threshold")),
        _("Favours"),
    ]
    return table(headings, [*rows, whole])


def _rounds(results: Sequence[RoundResult]) -> str:
    rows = [
        (
            result.number,
            round_kind_name(result.kind),
            int(result.answered.sum()),
            figure(result.consensus.group, places=3),
            verdict_name(result.outcome.verdict),
            listed(
                map(short_names(result.alternatives).get, summary_json(result)["leaders"]), most=3
            )
            or _("none"),
            _share(result.outcome.backing),
        )
        for result in results
    ]
    return table(
        [
            right(_("Round")),
            _("Kind"),
            right(_("Answered")),
            right(_("Consensus")),
            _("Verdict"),
            _("Leader"),
            right(_("Backing")),
        ],
        rows,
    )


def _some(headings: Sequence[str], rows: Sequence[Sequence[object]], count: int) -> str:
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
            listed(_FLAGS[BEHAVIOURS[i]] for i in np.flatnonzero(result.conduct.flags[h])),
            figure(result.conduct.altruism[h]),
            figure(result.conduct.factor[h], places=1),
        )
        for result, h in flagged[:_MOST_EXPERTS]
    ]
    return _some(
        [_("Flagged"), right(_("Round")), _("Conduct"), right(_("Altruism")), right(_("Factor"))],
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
        a, b = (short_names(result.alternatives)[result.alternatives[j]] for j in ends[q])
        now, asked = figure(result.opinions[h, q]), figure(values[h, q])
        largest = _("%(a)s against %(b)s: %(now)s to %(asked)s", a=a, b=b, now=now, asked=asked)
        rows.append((short(result.experts[h]), int((~np.isnan(values[h])).sum()), largest))
    return _some([_("Advised"), right(_("Pairs")), _("Largest change asked")], rows, len(advised))
