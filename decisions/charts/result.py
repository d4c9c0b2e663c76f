"""Charts of the group's result."""

import itertools
from collections.abc import Sequence
from functools import partial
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
    captions,
    figure,
    first_of,
    hidden_axis,
    named,
    note,
    paragraph,
    quoted,
    rows_figure,
    scatter,
    series,
    strips,
    style,
    ticks,
)
from decisions.method.opinions import TOLERANCE
from decisions.method.words import head_count
from decisions.words import _, exact_figure, exact_percent, filled, ngettext, number, percent
from decisions.words import figure as rounded

_UNDECIDED, _HIGHLIGHT = "#c9d0d7", "rgba(31,122,196,0.2)"
# What a place before a name, and a figure after it, leave of a phone's width.
_NAME_WIDTH = 30


def places(ranking: Sequence[Sequence[str]]) -> list[tuple[int, str]]:
    """Each option with its place from 1. Tied options share one, and the next is skipped."""
    starts = itertools.accumulate(map(len, ranking), initial=1)
    return [(place, name) for place, tied in zip(starts, ranking, strict=False) for name in tied]


def ranking(latest: Json, with_scores: bool = False) -> Chart:
    """The one order. Every bar is the whole room, so that no length can suggest another order."""
    order = places(latest["ranking"])
    # The closest contest comes first, so it is the one that stays.
    duels = {duel["pair"][1]: duel for duel in reversed(latest["duels"])}
    columns = [_("Place"), _("Option"), _("Compared with")]
    columns += [_("Prefer that"), _("Prefer this"), _("Undecided")]
    rows: list[list[Any]] = [
        [place, name, duel["pair"][0], *duel["heads"], duel["undecided"]]
        if (duel := duels.get(name))
        else [place, name, None, None, None, None]
        for place, name in order
    ]
    by_score = latest["settings"]["verdict_from"] != "heads"
    if by_score and with_scores:
        columns.append(_("Score"))
        rows = [[*row, latest["scores"][row[1]]] for row in rows]

    if latest["backing"] is None:
        reading = _("The bars count heads between the options that are tied.")
    elif len(latest["leaders"]) > 1:
        reading = _("Each bar counts heads between that option and the leader it comes closest to.")
    else:
        reading = _(
            "Each bar counts heads between that option and %(leader)s.",
            leader=named(latest["leaders"]),
        )
    basis = _("The order goes by score, which also counts weights and strength of feeling.")
    reading = paragraph(reading, basis if by_score else "", first_of(len(order)))
    return Chart(_("Ranking"), reading, _contests(latest, order[:MOST_BARS], duels), columns, rows)


def _contests(latest: Json, order: list[tuple[int, str]], duels: dict[str, Json]) -> Json:
    labels = captions(latest["alternatives"], _NAME_WIDTH)
    tied = {name for place in latest["ranking"] if len(place) > 1 for name in place}
    notes, leading, barred, depth = [], [], {}, 0.0
    for place, name in order:
        label = labels[name].within(partial(_placed, place, name in tied))
        notes.append(note(0.01, depth, label, "left"))
        if name in latest["leaders"]:
            leading.append(depth)
        if duel := duels.get(name):
            ayes, noes = map(number, duel["heads"])
            notes.append(note(1, depth, _("%(ayes)s to %(noes)s", ayes=ayes, noes=noes), "right"))
            barred[depth + 0.44] = duel
        depth += 1.05 if duel else 0.75

    traces = [strips([1] * len(leading), leading, _HIGHLIGHT, thickness=0.62)]
    if barred:
        traces += _heads(latest, barred)
    y = hidden_axis(depth - 0.3, -0.4)
    return rows_figure(traces, 1, y, round(20 + 40 * depth), notes)


def _placed(place: int, tied: bool, option: str) -> str:
    text = _("%(place)s= %(option)s") if tied else _("%(place)s. %(option)s")
    return filled(text, {"place": place, "option": option})


def _heads(latest: Json, duels: dict[float, Any]) -> list[Json]:
    """Bars cannot be stacked, so each part is drawn from the left, over the longer ones."""
    at, each = list(duels), list(duels.values())
    room = sum(each[0]["heads"]) + each[0]["undecided"]
    hover = [head_count(duel, quoted) for duel in each]
    ahead = _("Prefer the leader")
    if len(against := {duel["pair"][0] for duel in each}) == 1:
        label = captions(latest["alternatives"], _NAME_WIDTH)[against.pop()].text
        ahead = _("Prefer %(option)s", option=label)
    traces = [strips([1] * len(at), at, ORANGE, hover, _("Prefer the other"))]
    if any(duel["undecided"] for duel in each):
        unopposed = [1 - duel["heads"][1] / room for duel in each]
        traces.append(strips(unopposed, at, _UNDECIDED, name=_("Undecided")))
    traces.append(strips([duel["heads"][0] / room for duel in each], at, BLUE, name=ahead))
    if needed := latest["settings"]["backing_threshold"]:
        name = _("Needed: %(share)s", share=exact_percent(round(needed, 3)))
        traces.append(ticks(name, needed, at))
    return traces


def consensus(rounds: Sequence[Json]) -> Chart | None:
    """The figures that were tested. One round makes no trend."""
    if len(rounds) < 2:
        return None
    numbers = [each["round"] for each in rounds]
    loosest = [min(c for c in each["tested"]["clusters"] if c is not None) for each in rounds]
    levels = {
        "group": (_("The room"), [each["tested"]["group"] for each in rounds]),
        "cluster": (_("Loosest cluster"), loosest),
    }
    needs = {key: [each["settings"][f"{key}_threshold"] for each in rounds] for key in levels}
    traces = [
        series(name, numbers, values, style(index))
        for index, (name, values) in enumerate(levels.values())
    ]
    thresholds = {"group": _("Group threshold"), "cluster": _("Cluster threshold")}
    lines = {thresholds[key]: values for key, values in needs.items()}
    if needs["group"] == needs["cluster"]:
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
    reading = filled(
        reading, {"round": numbers[-1], "now": rounded(now, needed), "needed": exact_figure(needed)}
    )
    settings = rounds[-1]["settings"]
    if settings["verdict_from"] == "heads" and settings["backing_threshold"]:
        reading = paragraph(reading, _("The thresholds decide who is advised, not the verdict."))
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


def chances(latest: Json, resampling: Json) -> Chart | None:
    """In the one order. There is nothing to show where every panel has the same leaders."""
    shares = {name: resampling["chances"][name] for _place, name in places(latest["ranking"])}
    if all(min(share, 1 - share) < TOLERANCE for share in shares.values()):
        return None
    labels = captions(latest["alternatives"], _NAME_WIDTH)
    shown = [
        Bar(labels[name], share, percent(share), BLUE if name in latest["leaders"] else GREY)
        for name, share in shares.items()
        if share
    ]
    reading = ngettext(
        "How often each option is a leader in %(count)s panel drawn at random from these experts.",
        "How often each option is a leader in %(count)s panels drawn at random from these experts.",
        resampling["draws"],
    )
    return Chart(
        _("Chance of leading"),
        paragraph(reading, first_of(len(shown))),
        bars(shown),
        [_("Option"), _("Chance")],
        [[name, percent(share)] for name, share in shares.items()],
    )
