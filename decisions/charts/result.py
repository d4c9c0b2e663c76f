"""Charts of the group's result, which anyone in the meeting may see."""

import itertools
from collections.abc import Sequence
from typing import Any

from decisions.charts.figure import (
    BLUE,
    GREY,
    MARK,
    MOST_BARS,
    ORANGE,
    Bar,
    Chart,
    Json,
    axis,
    bars,
    figure,
    first_of,
    named,
    paragraph,
    quoted,
    scatter,
    series,
    style,
)
from decisions.method.opinions import TOLERANCE
from decisions.words import _, exact_percent, ngettext, percent
from decisions.words import figure as rounded


def places(ranking: Sequence[Sequence[str]]) -> list[tuple[int, str]]:
    """Each option with its place from 1. Tied options share one, and the next is skipped."""
    starts = itertools.accumulate(map(len, ranking), initial=1)
    return [(place, name) for place, tied in zip(starts, ranking, strict=False) for name in tied]


def ranking(latest: Json, most: int = MOST_BARS) -> Chart:
    scores, first = latest["scores"], latest["ranking"][0]
    tied = {name for place in latest["ranking"] if len(place) > 1 for name in place}
    rows: list[list[Any]] = [[at, name, scores[name]] for at, name in places(latest["ranking"])]
    shown = [
        Bar(
            _("%(place)s= %(option)s", place=place, option=name)
            if name in tied
            else _("%(place)s. %(option)s", place=place, option=name),
            score,
            f"{score:.2f}",
            BLUE if place == 1 else GREY,
        )
        for place, name, score in rows
    ]
    if len(first) > 1:
        lead = _("%(options)s are tied for first place.", options=named(first))
    elif scores[first[0]] < max(scores.values()) - TOLERANCE:
        lead = _("%(option)s ranks first on its backing.", option=named(first))
    else:
        lead = _("%(option)s ranks first.", option=named(first))
    scale = _("A score over 0.5 beats the other options on average.")
    reading = paragraph(lead, scale, first_of(len(rows), most))
    columns = [_("Place"), _("Option"), _("Score")]
    return Chart(_("Ranking"), reading, bars(shown, most=most), columns, rows)


def backing(latest: Json) -> Chart:
    """The leader against each other option, or the tied options against each other."""
    leader, needed = latest["leader"], latest["settings"]["backing_threshold"]
    at = {name: position for position, name in enumerate(latest["alternatives"])}
    pairs = list(itertools.combinations(latest["ranking"][0], 2)) or [
        (leader, other) for _place, other in places(latest["ranking"])[1:]
    ]
    shares = sorted(
        ((a, b, latest["head_to_head"][at[a]][at[b]]) for a, b in pairs), key=lambda row: row[2]
    )
    shown = [
        Bar(
            _("Against %(b)s", b=b) if leader else _("%(a)s against %(b)s", a=a, b=b),
            share,
            percent(share, needed),
            BLUE if share >= max(needed, 0.5) - TOLERANCE else ORANGE,
        )
        for a, b, share in shares
    ]
    if leader is None:
        reading = _("With no leader, this is how the tied options fare against each other.")
    elif short_of := sum(bar.value < needed - TOLERANCE for bar in shown):
        reading = _(
            "The share of experts who prefer %(leader)s to each other option: it falls short "
            "against %(some)s of %(all)s.",
            leader=quoted(leader),
            some=short_of,
            all=len(shares),
        )
    elif needed:
        reading = _(
            "The share of experts who prefer %(leader)s to each other option: it has the backing "
            "needed against all.",
            leader=quoted(leader),
        )
    else:
        reading = _(
            "The share of experts who prefer %(leader)s to each other option.",
            leader=quoted(leader),
        )
    mark = _("Needed: %(share)s", share=exact_percent(round(needed, 3))), needed
    return Chart(
        _("Backing"),
        paragraph(reading, first_of(len(shares))),
        bars(shown, mark if needed else None),
        [_("Option"), _("Against"), _("Backing")],
        [[a, b, bar.text] for (a, b, _share), bar in zip(shares, shown, strict=True)],
    )


def consensus(rounds: Sequence[Json], private: bool) -> Chart:
    """The figures that were tested. The loosest cluster may be a small one, so it is private."""
    numbers = [each["round"] for each in rounds]
    levels = {"group": (_("Group"), [each["tested"]["group"] for each in rounds])}
    if private:
        loosest = [min(c for c in each["tested"]["clusters"] if c is not None) for each in rounds]
        levels["cluster"] = _("Loosest cluster"), loosest
    needs = {key: [each["settings"][f"{key}_threshold"] for each in rounds] for key in levels}
    traces = [
        series(name, numbers, values, style(index))
        for index, (name, values) in enumerate(levels.values())
    ]
    thresholds = {"group": _("Group threshold"), "cluster": _("Cluster threshold")}
    lines = {thresholds[key]: values for key, values in needs.items()}
    if needs["group"] == needs.get("cluster", needs["group"]):
        lines = {_("Threshold"): needs["group"]}
    # A step for each round, since a threshold can be changed between rounds.
    edges = [held + side for held in numbers for side in (-0.5, 0.5)]
    for (name, values), dash in zip(lines.items(), ("dash", "dot"), strict=False):
        line = {"color": MARK, "width": 1.5, "dash": dash}
        traces.append(
            scatter(edges, [v for v in values for _end in range(2)], name=name, line=line)
        )

    now, needed = levels["group"][1][-1], needs["group"][-1]
    reading = _(
        "After round %(round)s the group's consensus is %(now)s, which meets its threshold of "
        "%(needed)s."
    )
    if now < needed - TOLERANCE:
        reading = _(
            "After round %(round)s the group's consensus is %(now)s, which is under its threshold "
            "of %(needed)s."
        )
    reading %= {"round": numbers[-1], "now": rounded(now, needed), "needed": f"{needed:g}"}
    low = min(min(*values, *needs[key]) for key, (_name, values) in levels.items())
    x = axis(edges[0], edges[-1], _("Round"), whole=True)
    columns, table = [_("Round")], [numbers]
    for key, (name, values) in levels.items():
        columns += [name, thresholds[key]]
        shown = [rounded(*pair, places=3) for pair in zip(values, needs[key], strict=True)]
        table += [shown, needs[key]]
    return Chart(
        _("Consensus by round"),
        reading,
        figure(traces, x, axis(max(low - 0.06, 0), 1, _("Consensus"))),
        columns,
        [list(row) for row in zip(*table, strict=True)],
    )


def chances(resampling: Json) -> Chart:
    ways = {
        "accept": (_("accept"), BLUE),
        "defer": (_("defer"), ORANGE),
        "reject": (_("reject"), GREY),
    }
    rows, shown = [], []
    for way, (called, colour) in ways.items():
        for name in resampling[way]:
            chance = resampling["chances"][name]
            rows.append([name, percent(chance), called])
            shown.append(Bar(name, chance, f"{percent(chance)} · {called}", colour))
    most = min(max(sum(bar.value > 0 for bar in shown), 5), MOST_BARS)
    reading = ngettext(
        "%(option)s leads in %(share)s of %(count)s panel drawn at random from these experts.",
        "%(option)s leads in %(share)s of %(count)s panels drawn at random from these experts.",
        resampling["draws"],
        option=quoted(rows[0][0]),
        share=rows[0][1],
    )
    return Chart(
        _("Chance of leading"),
        paragraph(reading, first_of(len(rows), most)),
        bars(shown, most=most),
        [_("Option"), _("Chance"), _("Sorted as")],
        rows,
    )
