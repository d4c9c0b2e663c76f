"""Charts of who makes up the group: its clusters, and its experts' weights."""

from collections.abc import Callable

from decisions.charts.figure import (
    BLUE,
    MARK,
    ORANGE,
    Bar,
    Chart,
    Json,
    axis,
    bars,
    columns,
    figure,
    first_of,
    scatter,
    several,
    short,
    style,
)
from decisions.formats.text import counted
from decisions.method.insight.camps import SMALLEST_CAMP
from decisions.method.opinions import TOLERANCE
from decisions.words import figure as rounded
from decisions.words import percent

MOST_WEIGHTS = 60


def shown_clusters(latest: Json, private: bool) -> list[int]:
    """The clusters that may be shown, largest first."""
    sizes = latest["cluster_sizes"]
    allowed = (k for k, size in enumerate(sizes) if private or size >= SMALLEST_CAMP)
    return sorted(allowed, key=lambda k: -sizes[k])


def clusters(latest: Json, insight: Json | None, private: bool) -> Chart | None:
    sizes, threshold = latest["cluster_sizes"], latest["settings"]["cluster_threshold"]
    chosen, everyone = shown_clusters(latest, private), sum(sizes)
    if not chosen:
        return None
    rows, shown = [], []
    for k in chosen:
        favourite = several(insight["camps"][k]["favourite"]) if insight else None
        weight = percent(latest["cluster_weights"][k])
        consensus = rounded(latest["consensus"]["clusters"][k], threshold, places=3)
        rows.append([f"Cluster {k + 1}", sizes[k], weight, consensus, favourite])
        label = f"Cluster {k + 1}" + (f": {favourite}" if favourite else "")
        shown.append(Bar(label, sizes[k], counted(sizes[k], "expert"), style(k)["color"]))
    reading = f"All {counted(everyone, 'expert')} form one cluster"
    if len(sizes) > 1:
        reading = f"The {everyone:,} experts form {len(sizes)} clusters"
        reading += ", each shown with its favourite" if insight else ""
    if len(chosen) < len(sizes):
        reading += "; those of fewer than three are left out"
    return Chart(
        "Clusters",
        reading + first_of(len(chosen)),
        bars(shown, top=everyone),
        ["Cluster", "Experts", "Weight", "Consensus", "Favourite"],
        rows,
    )


def weights(latest: Json, name_of: Callable[[str], str]) -> Chart:
    """Experts from heaviest to lightest. A large panel is sampled evenly, with both its ends."""
    count = len(latest["weights"])
    ordered = sorted(latest["weights"], key=lambda expert: (-latest["weights"][expert], expert))
    kept = min(count, MOST_WEIGHTS)
    experts = [ordered[at * (count - 1) // max(kept - 1, 1)] for at in range(kept)]
    now, start = (
        [latest[key][e] * count for e in experts] for key in ("weights", "starting_weights")
    )
    standing = [latest["standing"][expert] for expert in experts]
    names = [name_of(expert) for expert in experts]
    hover = [f"{short(name)}: {times:.2f}" for name, times in zip(names, now, strict=True)]

    traces = []
    for name, colour, lowered in ("Full standing", BLUE, False), ("Lowered", ORANGE, True):
        if at := [h for h in range(kept) if (standing[h] < 1) == lowered]:
            traces.append(columns(name, at, [now[h] for h in at], colour, [hover[h] for h in at]))
    line = {"color": MARK, "width": 1.5, "dash": "dash"}
    traces.append(scatter([-0.6, kept - 0.4], [1, 1], name="An equal share", line=line))

    reading = "Every expert has the same weight"
    if now[0] - now[-1] > TOLERANCE:
        reading = f"Weights run from {now[0]:.2f} down to {now[-1]:.2f} times an equal share"
    if kept < count:
        reading += f" (the chart shows {kept} of {count:,} experts, evenly spaced)"
    x = axis(-0.6, kept - 0.4, "Experts")
    x |= {
        "tickvals": [kept * at - 0.5 for at in (0.12, 0.88)],
        "ticktext": ["heaviest", "lightest"],
    }
    return Chart(
        "Weights",
        f"{reading}.",
        figure(traces, x, axis(0, max(now[0], 1) * 1.1, "Times an equal share"), 230),
        ["Expert", "Times an equal share", "At the start", "Standing"],
        [list(row) for row in zip(names, now, start, standing, strict=True)],
    )
