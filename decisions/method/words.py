"""A round's result in plain words, from `analysis.summary_json`. `name` sets options off."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from decisions.method.opinions import TOLERANCE
from decisions.words import _, exact_percent, figure, listed, ngettext, percent
from decisions.words.figures import places_for

Summary = Mapping[str, Any]
Name = Callable[[str], str]

_NAMED = 4


def headline(summary: Summary, name: Name = str) -> str:
    """The one sentence to read first."""
    fields = _fields(summary, name)
    backing, verdict = summary["backing"], summary["verdict"]
    if backing is not None and backing < 0.5 - TOLERANCE:
        # The majority comes before anything else, even a missing quorum.
        text = _("A majority (%(against)s) prefers %(rival)s to %(leader)s, which leads on score")
        if not summary["quorate"]:
            text = _(
                "A majority (%(against)s) prefers %(rival)s to %(leader)s, which leads on score, "
                "but only %(took_part)s of %(seats)s took part"
            )
    elif not summary["quorate"]:
        text = _("Too few took part (%(took_part)s of %(seats)s): so far %(leader)s leads")
        if backing is None:
            text = _("Too few took part (%(took_part)s of %(seats)s): so far %(tied)s are tied")
    elif verdict == "agreed":
        text = _("The room agrees on %(leader)s: %(backing)s prefer it to %(rival)s")
        if summary["settings"]["backing_threshold"] <= 0.5:
            text = _("Opinions are close and %(leader)s leads: %(backing)s prefer it to %(rival)s")
    elif verdict == "open":
        text = _("Opinions are still far apart: %(backing)s prefer %(leader)s to %(rival)s")
        if backing is None:
            text = _("Opinions are still far apart, and %(tied)s are tied")
    else:
        text = _split(summary)
    if summary["quorate"] and summary["took_part"] < (summary["seats"] or 0):
        whole = _("%(headline)s (%(took_part)s of %(seats)s took part)")
        return whole % {**fields, "headline": text % fields}
    return text % fields


def _split(summary: Summary) -> str:
    backing = summary["backing"]
    if backing is None:
        return _("The room is split: %(tied)s are tied")
    if backing <= 0.5 + TOLERANCE:
        return _("The room is evenly split between %(leader)s and %(rival)s")
    if summary["decide"] == "deadlock":
        return _("The room is still split: %(backing)s prefer %(leader)s to %(rival)s")
    if _misses(summary):
        return _("The room is split: %(backing)s prefer %(leader)s to %(rival)s")
    return _(
        "Opinions are close, but the room is split: %(backing)s prefer %(leader)s to %(rival)s"
    )


def explanation(summary: Summary, name: Name = str) -> list[str]:
    """The sentences under the headline: why, with what caveats, and last of all what to do."""
    fields = _fields(summary, name)
    sentences = [*_support(summary), *_closeness(summary), *_caveats(summary)]
    return [text % fields for text in (*sentences, *_next_step(summary))]


def _support(summary: Summary) -> list[str]:
    backing, needed = summary["backing"], summary["settings"]["backing_threshold"]
    if backing is None:
        return [_("%(tied)s have the same score, so there is no leader.")]
    sentences = []
    if backing < 0.5 - TOLERANCE:
        sentences.append(
            _(
                "Counting heads, %(against)s prefer %(rival)s to %(leader)s. The score also "
                "counts weights, strength of feeling and the other options."
            )
        )
    if needed <= 0:
        sentences.append(_("Backing is turned off, so the verdict does not count heads."))
    elif backing < needed - TOLERANCE:
        sentences.append(
            _("%(leader)s has %(backing)s backing against %(rival)s; agreement needs %(needed)s.")
        )
    else:
        sentences.append(
            _(
                "%(leader)s has at least %(backing)s backing against every other option; "
                "agreement needs %(needed)s."
            )
        )
    if summary["scores"][summary["leader"]] < max(summary["scores"].values()) - TOLERANCE:
        sentences.append(_("%(top)s has a higher score, but backing comes first."))
    return sentences


def _misses(summary: Summary) -> set[str]:
    tested, settings = summary["tested"], summary["settings"]
    levels = {"group": tested["group"], "cluster": _loosest(summary)}
    return {
        level
        for level, value in levels.items()
        if value < settings[f"{level}_threshold"] - TOLERANCE
    }


def _loosest(summary: Summary) -> float:
    return min(value for value in summary["tested"]["clusters"] if value is not None)


def _closeness(summary: Summary) -> list[str]:
    misses = _misses(summary)
    if not misses:
        return [
            _(
                "Consensus is %(group)s for the group, which meets its threshold of "
                "%(group_threshold)s, and every cluster meets its own."
            )
        ]
    if summary["thresholds_hold"]:
        return [
            _(
                "Opinions were close enough in an earlier round. Firmer answers since then do not "
                "reopen that."
            )
        ]
    sentences = []
    if "group" in misses:
        sentences.append(
            _(
                "The clusters are too far apart: consensus is %(group)s and needs "
                "%(group_threshold)s."
            )
        )
    if "cluster" in misses:
        # No figure: in a small cluster it would give away one person's answer.
        sentences.append(
            _("At least one cluster is divided, with consensus under %(cluster_threshold)s.")
        )
    return sentences


def _caveats(summary: Summary) -> list[str]:
    cases = [
        (
            not summary["quorate"],
            _(
                "Only %(took_part)s of %(seats)s took part, under the quorum of %(quorum)s, so "
                "this cannot count as agreed."
            ),
        ),
        (summary["counts"]["experts"] == 1, _("Only one expert has given an opinion.")),
        (
            summary["penalties_carried"],
            _("The thresholds hold only because this round lowered some experts' weights."),
        ),
        (
            summary["penalties_changed_leader"],
            _("The lead changed because this round lowered some experts' weights."),
        ),
        (
            summary["tested"]["left_out"],
            _(
                "Experts who got advice and did not answer (%(left_out)s) are left out of that "
                "consensus. Their opinions still count in the ranking and in backing."
            ),
        ),
        (
            summary["counts"]["yet_to_judge"],
            _(
                "Experts who have not yet judged an added option (%(yet_to_judge)s) count as "
                "undecided about it."
            ),
        ),
        (
            summary["kind"] == "revision" and summary["verdict"] == "split",
            _("Changes made on advice count in backing only once they are given again freely."),
        ),
    ]
    return [text for applies, text in cases if applies]


def _next_step(summary: Summary) -> list[str]:
    decide, tie = summary["decide"], summary["leader"] is None
    if decide == "agreed":
        return [_("Next: record the decision.")]
    if decide is None:
        if summary["next_round"] == "revision":
            return [_("Next: a revision round, in which those furthest out get advice.")]
        if summary["next_round"] == "extra":
            return [_("Next: another round, to hear from those who are missing.")]
        if tie:
            return [_("Next: a focus round on %(tied)s, with each side's reasons.")]
        return [_("Next: a focus round on %(leader)s against %(rival)s, with both sides' reasons.")]
    why = _("The focus round did not settle the dispute.")
    if decide == "max_rounds":
        why = _("The meeting has reached its limit of rounds (%(max_rounds)s).")
    if tie:
        return [why, _("Next: record a decision between %(tied)s, with a reason.")]
    if abs(summary["backing"] - 0.5) <= TOLERANCE or summary["settings"]["backing_threshold"] <= 0:
        return [why, _("Next: record a decision. %(recommended)s is put forward on its score.")]
    return [why, _("Next: record a decision. %(recommended)s is put forward, as more prefer it.")]


def _fields(summary: Summary, name: Name) -> dict[str, Any]:
    settings, tested, scores = summary["settings"], summary["tested"], summary["scores"]
    backing, needed = summary["backing"] or 0, settings["backing_threshold"]
    # Two thirds reads as 67% beside 58%, but as 66.7% beside 66.9%.
    places = places_for(backing, 0, 0.5, 1, needed, places=0, scale=100)
    places = next((d for d in range(3) if round(needed, d + 2) == needed), places)
    return {
        **{key: summary[key] and name(summary[key]) for key in ("leader", "rival", "recommended")},
        "took_part": summary["took_part"],
        "seats": summary["seats"],
        "tied": _tied([*map(name, summary["ranking"][0])]),
        "top": name(max(scores, key=scores.get)),
        "backing": percent(backing, needed),
        "against": percent(1 - backing),
        "needed": percent(needed, places=places),
        "quorum": exact_percent(settings["quorum"]),
        "group": figure(tested["group"], settings["group_threshold"]),
        "group_threshold": _threshold(settings["group_threshold"]),
        "cluster_threshold": _threshold(settings["cluster_threshold"]),
        "left_out": tested["left_out"],
        "yet_to_judge": summary["counts"]["yet_to_judge"],
        "max_rounds": settings["max_rounds"],
    }


def _threshold(value: float) -> str:
    return f"{value:.2f}" if round(value, 2) == value else f"{value:.9g}"


def _tied(names: Sequence[str]) -> str:
    if len(names) > _NAMED:
        return ngettext("%(count)s option", "%(count)s options", len(names))
    return listed(names)
