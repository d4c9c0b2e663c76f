"""Charts of who makes up the group: its clusters, and its experts' weights."""

from collections.abc import Callable
from functools import partial

from decisions.charts.figure import (
    BLUE,
    MARK,
    ORANGE,
    Bar,
    Caption,
    Chart,
    Json,
    axis,
    bars,
    captions,
    cluster_name,
    columns,
    figure,
    first_of,
    head_count,
    inert,
    labelled,
    named,
    paragraph,
    scatter,
    several,
    short,
    style,
)
from decisions.method.opinions import TOLERANCE
from decisions.words import _, ngettext, number, percent
from decisions.words import figure as rounded

MOST_WEIGHTS = 60


def shown_clusters(latest: Json) -> list[int]:
    """Largest first."""
    sizes = latest["cluster_sizes"]
    return sorted(range(len(sizes)), key=lambda k: -sizes[k])


def clusters(latest: Json, insight: Json | None) -> Chart | None:
    sizes, threshold = latest["cluster_sizes"], latest["settings"]["cluster_threshold"]
    if len(sizes) < 2:
        return None
    chosen, everyone = shown_clusters(latest), sum(sizes)
    labels = captions(latest["alternatives"], 24)
    rows, shown = [], []
    for k in chosen:
        favourites = insight["camps"][k]["favourite"] if insight else []
        favourite = several(favourites) if favourites else None
        weight = percent(latest["cluster_weights"][k])
        consensus = rounded(latest["consensus"]["clusters"][k], threshold, places=3)
        name = cluster_name(k)
        rows.append([name, sizes[k], weight, consensus, favourite])
        label: str | Caption = name
        if len(favourites) == 1:
            label = labels[favourites[0]].within(partial(labelled, name))
        elif favourites:
            label = labelled(name, named([labels[option].text for option in favourites]))
        shown.append(Bar(label, sizes[k], head_count(sizes[k]), style(k)["color"]))
    if insight:
        reading = ngettext(
            "The %(experts)s experts form %(count)s cluster, shown with its favourite.",
            "The %(experts)s experts form %(count)s clusters, each shown with its favourite.",
            len(sizes),
            experts=number(everyone),
        )
    else:
        reading = ngettext(
            "The %(experts)s experts form %(count)s cluster.",
            "The %(experts)s experts form %(count)s clusters.",
            len(sizes),
            experts=number(everyone),
        )
    return Chart(
        _("Clusters"),
        paragraph(reading, first_of(len(chosen))),
        bars(shown, top=everyone),
        [_("Cluster"), _("Experts"), _("Weight"), _("Consensus"), _("Favourite")],
        rows,
    )


def weights(latest: Json, name_of: Callable[[str], str]) -> Chart | None:
    """Experts from heaviest to lightest. A large panel is sampled evenly, with both its ends."""
    count = len(latest["weights"])
    ordered = sorted(latest["weights"], key=lambda expert: (-latest["weights"][expert], expert))
    kept = min(count, MOST_WEIGHTS)
    experts = [ordered[at * (count - 1) // max(kept - 1, 1)] for at in range(kept)]
    now, start = (
        [latest[key][e] * count for e in experts] for key in ("weights", "starting_weights")
    )
    if now[0] - now[-1] <= TOLERANCE:
        return None
    standing = [latest["standing"][expert] for expert in experts]
    names = [name_of(expert) for expert in experts]
    hover = [labelled(short(name), rounded(times)) for name, times in zip(names, now, strict=True)]

    traces = []
    for name, colour, lowered in (_("Full standing"), BLUE, False), (_("Lowered"), ORANGE, True):
        if at := [h for h in range(kept) if (standing[h] < 1) == lowered]:
            traces.append(columns(name, at, [now[h] for h in at], colour, [hover[h] for h in at]))
    line = {"color": MARK, "width": 1.5, "dash": "dash"}
    traces.append(scatter([-0.6, kept - 0.4], [1, 1], name=_("An equal share"), line=line))

    reading = _(
        "Weights run from %(most)s down to %(least)s times an equal share.",
        most=rounded(now[0], 1),
        least=rounded(now[-1], 1),
    )
    if kept < count:
        sample = _(
            "The chart shows %(some)s of %(all)s experts, evenly spaced.",
            some=kept,
            all=number(count),
        )
        reading = paragraph(reading, sample)
    x = axis(-0.6, kept - 0.4, _("Experts"))
    x |= {
        "tickvals": [kept * at - 0.5 for at in (0.12, 0.88)],
        "ticktext": [inert(_("heaviest")), inert(_("lightest"))],
    }
    return Chart(
        _("Weights"),
        reading,
        figure(traces, x, axis(0, max(now[0], 1) * 1.1, _("Times an equal share")), 230),
        [_("Expert"), _("Times an equal share"), _("At the start"), _("Standing")],
        [list(row) for row in zip(names, now, start, standing, strict=True)],
    )
