"""The method of choosing, as a study must report it."""

from decisions.charts.figure import Json
from decisions.reports.kinds.part import Protocol
from decisions.words import _, exact_percent, ngettext


def protocol(settings: Json, seen: Json | None) -> Protocol:
    stops = {
        "agreed": _("The definition of agreement was met."),
        "deadlock": _("A focus round left the same pair in dispute."),
        "max_rounds": ngettext(
            "The limit of %(count)s round was reached.",
            "The limit of %(count)s rounds was reached.",
            settings["max_rounds"],
        ),
        None: _("No stopping rule had been met."),
    }
    return Protocol(
        method=_("Rounds of preferences between options, after Jiang (2023), with a head count."),
        agreement=_agreement(settings),
        weighting=_("By stated trust and standing in the ranking; none in backing."),
        stopping=stops[seen["decide"] if seen else None],
        feedback=_(
            "Between rounds: the group's result, reasons without names, and personal advice."
        ),
    )


def _agreement(settings: Json) -> str:
    levels = {
        "cluster": f"{settings['cluster_threshold']:g}",
        "group": f"{settings['group_threshold']:g}",
        "quorum": exact_percent(settings["quorum"]),
    }
    if not settings["backing_threshold"]:
        return _(
            "Consensus of at least %(cluster)s in each cluster and %(group)s in the group, a "
            "quorum of %(quorum)s, and no test of backing.",
            **levels,
        )
    return _(
        "Consensus of at least %(cluster)s in each cluster and %(group)s in the group, a quorum of "
        "%(quorum)s, and backing of at least %(backing)s.",
        backing=exact_percent(round(settings["backing_threshold"], 3)),
        **levels,
    )
