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
    scatter,
    series,
    style,
)
from decisions.method.opinions import TOLERANCE
from decisions.words import figure as rounded
from decisions.words import percent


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
            f"{place}{'=' if name in tied else '.'} {name}",
            score,
            f"{score:.2f}",
            BLUE if place == 1 else GREY,
        )
        for place, name, score in rows
    ]
    reading = f"{named(first)} {'ranks first' if len(first) == 1 else 'are tied for first place'}"
    if scores[first[0]] < max(scores.values()) - TOLERANCE:
        reading += " on its backing"
    reading += "; a score over 0.5 beats the other options on average"
    columns = ["Place", "Option", "Score"]
    return Chart(
        "Ranking", reading + first_of(len(rows), most), bars(shown, most=most), columns, rows
    )


def backing(latest: Json) -> Chart:
    """The leader against each other option, or the tied options against each other."""
    leader, needed = latest["leader"], latest["settings"]["backing_threshold"]
    at = {name: position for position, name in enumerate(latest["alternatives"])}
    pairs = list(itertools.combinations(latest["ranking"][0], 2)) or [
        (leader, other) for _, other in places(latest["ranking"])[1:]
    ]
    shares = sorted(
        ((a, b, latest["head_to_head"][at[a]][at[b]]) for a, b in pairs), key=lambda row: row[2]
    )
    shown = [
        Bar(
            f"Against {b}" if leader else f"{a} against {b}",
            share,
            percent(share, needed),
            BLUE if share >= max(needed, 0.5) - TOLERANCE else ORANGE,
        )
        for a, b, share in shares
    ]
    short_of = sum(share < needed - TOLERANCE for _, _, share in shares)
    if leader is None:
        reading = "With no leader, this is how the tied options fare against each other"
    else:
        reading = f"The share of experts who prefer {named([leader])} to each other option"
        if short_of:
            reading += f": it falls short against {short_of} of {len(shares)}"
        elif needed:
            reading += ": it has the backing needed against all"
    return Chart(
        "Backing",
        reading + first_of(len(shares)),
        bars(shown, (f"Needed: {needed * 100:.3g}%", needed) if needed else None),
        ["Option", "Against", "Backing"],
        [[a, b, bar.text] for (a, b, _), bar in zip(shares, shown, strict=True)],
    )


def consensus(rounds: Sequence[Json], private: bool) -> Chart:
    """The figures that were tested. The loosest cluster may be a small one, so it is private."""
    numbers = [each["round"] for each in rounds]
    levels = {"group": ("Group", [each["tested"]["group"] for each in rounds])}
    if private:
        loosest = [min(c for c in each["tested"]["clusters"] if c is not None) for each in rounds]
        levels["cluster"] = "Loosest cluster", loosest
    needs = {key: [each["settings"][f"{key}_threshold"] for each in rounds] for key in levels}
    traces = [
        series(name, numbers, values, style(index))
        for index, (name, values) in enumerate(levels.values())
    ]
    lines = {f"{key.capitalize()} threshold": values for key, values in needs.items()}
    if needs["group"] == needs.get("cluster", needs["group"]):
        lines = {"Threshold": needs["group"]}
    # A step for each round, since a threshold can be changed between rounds.
    edges = [number + side for number in numbers for side in (-0.5, 0.5)]
    for (name, values), dash in zip(lines.items(), ("dash", "dot"), strict=False):
        line = {"color": MARK, "width": 1.5, "dash": dash}
        traces.append(scatter(edges, [v for v in values for _ in range(2)], name=name, line=line))

    now, needed = levels["group"][1][-1], needs["group"][-1]
    reading = (
        f"After round {numbers[-1]} the group's consensus is {rounded(now, needed)}, which "
        f"{'meets' if now >= needed - TOLERANCE else 'is under'} its threshold of {needed:g}."
    )
    low = min(min(*values, *needs[key]) for key, (_, values) in levels.items())
    x = axis(edges[0], edges[-1], "Round", whole=True)
    columns, table = ["Round"], [numbers]
    for key, (name, values) in levels.items():
        columns += [name, f"{key.capitalize()} threshold"]
        shown = [rounded(*pair, places=3) for pair in zip(values, needs[key], strict=True)]
        table += [shown, needs[key]]
    return Chart(
        "Consensus by round",
        reading,
        figure(traces, x, axis(max(low - 0.06, 0), 1, "Consensus")),
        columns,
        [list(row) for row in zip(*table, strict=True)],
    )


def chances(resampling: Json) -> Chart:
    ways = {"accept": BLUE, "defer": ORANGE, "reject": GREY}
    sorted_into = [(name, way) for way in ways for name in resampling[way]]
    rows = [[name, percent(resampling["chances"][name]), way] for name, way in sorted_into]
    shown = [
        Bar(name, resampling["chances"][name], f"{chance} · {way}", ways[way])
        for name, chance, way in rows
    ]
    most = min(max(sum(bar.value > 0 for bar in shown), 5), MOST_BARS)
    reading = (
        f"{named([rows[0][0]])} leads in {rows[0][1]} of {resampling['draws']:,} panels drawn at "
        f"random from these experts{first_of(len(rows), most)}"
    )
    return Chart(
        "Chance of leading",
        reading,
        bars(shown, most=most),
        ["Option", "Chance", "Sorted as"],
        rows,
    )
