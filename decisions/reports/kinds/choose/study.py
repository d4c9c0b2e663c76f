"""The method of choosing, as a study must report it."""

from collections.abc import Iterator

from decisions.charts.figure import Json
from decisions.method.setting_rows import Rule
from decisions.method.setting_values import CRITERIA, SCALE
from decisions.reports.kinds.part import Protocol, stopping
from decisions.words import _, exact_figure, exact_percent, later

OF_CRITERIA = {
    name: Rule(values, label, meaning, groundwork=False, earlier={}, presets={})
    for name, values, label, meaning in (
        ("criteria", CRITERIA, later("Criteria"), later("What the options are rated on.")),
        ("scale", SCALE, later("Scale"), later("The points of a rating; high is always good.")),
    )
}


def method(settings: Json) -> Iterator[str]:
    if "criteria" in settings:
        yield _(
            "Each expert rates the options on each criterion, and prefers those with the higher "
            "weighted mean of their own ratings."
        )
    else:
        yield _("Each expert compares the options.")
    yield _(
        "Experts are grouped into clusters by their opinions and the trust they state. Consensus, "
        "from 0 to 1, measures how close opinions are within and between clusters; while it is "
        "too low, those furthest out are advised how to move."
    )
    yield _(
        "Backing counts heads: it is the lowest share of experts who prefer a leading option to "
        "any other, with the undecided as half, and it leaves out changes of side made on advice."
    )
    if settings["verdict_from"] == "heads":
        yield _(
            "The options are ordered by their lowest support against any other, which counts each "
            "expert's weight but not how strongly they feel."
        )
    else:
        yield _("The options are ordered by score, which counts weights and strength of feeling.")
    yield _agreement(settings)


def protocol(settings: Json, seen: Json | None) -> Protocol:
    return Protocol(
        method=_("Rounds of preferences between options, after Jiang (2023), with a head count."),
        agreement=_agreement(settings),
        weighting=_("By stated trust and standing in the ranking; none in backing."),
        stopping=stopping(
            seen,
            settings["max_rounds"],
            agreed=_("The definition of agreement was met."),
            deadlock=_("A further round left the same options in dispute."),
        ),
        feedback=_(
            "Between rounds: the group's result, reasons without names, and personal advice."
        ),
    )


def _agreement(settings: Json) -> str:
    levels = {
        "cluster": exact_figure(settings["cluster_threshold"]),
        "group": exact_figure(settings["group_threshold"]),
        "quorum": exact_percent(settings["quorum"]),
    }
    if not settings["backing_threshold"]:
        return _(
            "Agreement needs consensus of at least %(cluster)s in each cluster and %(group)s in "
            "the group, a quorum of %(quorum)s, and no test of backing.",
            **levels,
        )
    backing = exact_percent(round(settings["backing_threshold"], 3))
    if settings["verdict_from"] == "heads":
        return _(
            "Agreement needs a quorum of %(quorum)s, and backing of at least %(backing)s.",
            quorum=levels["quorum"],
            backing=backing,
        )
    return _(
        "Agreement needs consensus of at least %(cluster)s in each cluster and %(group)s in the "
        "group, a quorum of %(quorum)s, and backing of at least %(backing)s.",
        backing=backing,
        **levels,
    )
