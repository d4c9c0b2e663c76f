"""A round's result in plain words, from `analysis.summary_json`. `name` sets options off."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from decisions.contracts.choose.analysis import Duel, GroupJudgement
from decisions.method.opinions import TOLERANCE
from decisions.words import (
    _,
    exact_figure,
    exact_percent,
    figure,
    filled,
    joined,
    listed,
    ngettext,
    number,
    percent,
)
from decisions.words.figures import places_for

Summary = Mapping[str, Any]
Name = Callable[[str], str]

_NAMED = 4


def head_count(duel: Duel, name: Name = str) -> str:
    """Such as "15 of 25 prefer Boats to Medics"."""
    (a, b), (ayes, noes), undecided = map(name, duel["pair"]), duel["heads"], duel["undecided"]
    if not ayes and not noes:
        return _("nobody has preferred either of %(a)s and %(b)s to the other", a=a, b=b)
    count = ngettext(
        "%(some)s of %(all)s prefers %(a)s to %(b)s",
        "%(some)s of %(all)s prefer %(a)s to %(b)s",
        ayes,
        some=number(ayes),
        all=number(ayes + noes + undecided),
        a=a,
        b=b,
    )
    if not undecided:
        return count
    return ngettext(
        "%(head_count)s, and %(count)s is undecided",
        "%(head_count)s, and %(count)s are undecided",
        undecided,
        head_count=count,
    )


def headline(summary: Summary, name: Name = str) -> str:
    """The one sentence to read first."""
    backing, verdict = summary["backing"], summary["verdict"]
    if backing is None:
        text = _("No leader: %(tied)s are tied")
        if summary["leaders"]:
            text = _("No agreement: %(tied)s are tied behind %(leaders)s")
    elif backing < 0.5 - TOLERANCE:
        text = _("The order puts %(leaders)s first, but %(against)s")
    elif not summary["quorate"]:
        text = _("So far %(heads)s")
    elif verdict == "agreed" and summary["settings"]["backing_threshold"] <= 0.5:
        text = _("The rules for agreement are met: %(heads)s")
    elif verdict == "agreed":
        text = _("The room agrees on %(leaders)s: %(heads)s")
    elif summary["decide"] == "deadlock":
        text = _("The room is still split: %(heads)s")
    elif verdict == "split" and any(summary["duels"][0]["heads"]):
        text = _("The room is split: %(heads)s")
    else:
        text = _("No agreement yet: %(heads)s")
    fields = _fields(summary, name)
    fields["headline"] = filled(text, fields)
    if not summary["quorate"]:
        return _("Too few took part (%(took_part)s of %(seats)s). %(headline)s", **fields)
    if summary["took_part"] < (summary["seats"] or 0):
        return _("%(headline)s (%(took_part)s of %(seats)s took part)", **fields)
    return filled(text, fields)


def explanation(summary: Summary, name: Name = str) -> list[str]:
    """What the headline rests on, and its caveats."""
    fields = _fields(summary, name)
    return [filled(text, fields) for text in (*_grounds(summary), *_caveats(summary))]


def differing(groups: Mapping[str, GroupJudgement], name: Name = str) -> list[str]:
    return [
        _("%(group)s differs: %(heads)s.", group=name(group), heads=head_count(duel, name))
        for group, judged in groups.items()
        if (duel := judged["differs"])
    ]


def _by_heads(summary: Summary) -> bool:
    return bool(summary["settings"]["verdict_from"] == "heads")


def _grounds(summary: Summary) -> Iterator[str]:
    backing, needed = summary["backing"], summary["settings"]["backing_threshold"]
    if needed <= 0:
        yield _("Backing is turned off, so the verdict does not count heads.")
    elif backing is not None:
        if any(duel["undecided"] for duel in summary["duels"][:1]):
            yield _("The undecided count half for each side, which makes %(backing)s backing.")
        yield _("Agreement needs %(needed)s backing against every other option.")
    if backing is not None and backing < 0.5 - TOLERANCE:
        if _by_heads(summary):
            yield _("The order also counts weights, and how each option fares against the others.")
        else:
            yield _("The order goes by score, which also counts weights and strength of feeling.")
    if needed <= 0 or not _by_heads(summary):
        yield from _closeness(summary)


def _closeness(summary: Summary) -> Iterator[str]:
    tested, settings = summary["tested"], summary["settings"]
    loosest = min(value for value in tested["clusters"] if value is not None)
    apart = tested["group"] < settings["group_threshold"] - TOLERANCE
    divided = loosest < settings["cluster_threshold"] - TOLERANCE
    if not apart and not divided:
        yield _(
            "Consensus is %(group)s for the group, which meets its threshold of "
            "%(group_threshold)s, and every cluster meets its own."
        )
    elif summary["thresholds_hold"]:
        yield _(
            "The thresholds were met in an earlier round. Firmer answers since then do not reopen "
            "that."
        )
    else:
        if apart:
            yield _(
                "The clusters are too far apart: consensus is %(group)s and needs "
                "%(group_threshold)s."
            )
        if divided:
            # No figure: in a small cluster it would give away one person's answer.
            yield _("At least one cluster is divided, with consensus under %(cluster_threshold)s.")
    if summary["penalties_carried"]:
        yield _("The thresholds hold only because this round lowered some experts' weights.")
    if tested["left_out"]:
        yield _(
            "Experts who got advice and did not answer (%(left_out)s) are left out of that "
            "consensus. Their opinions still count in the ranking and in backing."
        )


def _caveats(summary: Summary) -> Iterator[str]:
    if not summary["quorate"]:
        yield _("That is under the quorum of %(quorum)s, so this cannot count as agreed.")
    if summary["counts"]["experts"] == 1:
        yield _("Only one expert has given an opinion.")
    if summary["penalties_changed_leader"]:
        yield _("The lead changed because this round lowered some experts' weights.")
    if summary["counts"]["yet_to_judge"]:
        yield _(
            "Experts who have not yet judged an added option (%(yet_to_judge)s) count as "
            "undecided about it."
        )
    if (summary["kind"], summary["verdict"]) == ("revision", "split") and not _by_heads(summary):
        yield _("Changes made on advice count in backing only once they are given again freely.")


def what_next(summary: Summary, name: Name = str) -> str:
    decide, kind = summary["decide"], summary["next_round"]
    if decide == "agreed":
        text = _("Next: record the decision.")
    elif decide == "deadlock":
        text = _("Another round did not settle the dispute, so it is time to decide.")
    elif decide == "max_rounds":
        text = _("The limit of rounds (%(max_rounds)s) is reached, so it is time to decide.")
    elif kind == "extra":
        text = _("Next: another round, to hear from those who are missing.")
    elif not summary["focus"]:
        text = _("Next: a round in which those furthest out get advice.")
    elif kind == "revision":
        text = _("Next: a round on the dispute, with both sides' reasons and advice for some.")
    else:
        text = _("Next: a round on the dispute, with both sides' reasons.")
    if decide and summary["recommended"] == summary["rival"] is not None:
        text = joined([text, _("%(rival)s is put forward, as more prefer it.")])
    return filled(text, _fields(summary, name))


def _fields(summary: Summary, name: Name) -> dict[str, Any]:
    settings, tested = summary["settings"], summary["tested"]
    backing, needed = summary["backing"] or 0, settings["backing_threshold"]
    # Two thirds reads as 67% beside 58%, but as 66.7% beside 66.9%.
    places = places_for(backing, 0, 0.5, 1, needed, places=0, scale=100)
    places = next((d for d in range(3) if round(needed, d + 2) == needed), places)
    duel, leaders = summary["duels"][0], summary["leaders"]
    turned_round = duel | {"pair": duel["pair"][::-1], "heads": duel["heads"][::-1]}
    tied = next(place for place in summary["ranking"] if place[0] not in leaders)
    return {
        "heads": head_count(duel, name),
        "against": head_count(turned_round, name),
        "leaders": _some([*map(name, leaders)]),
        "tied": _some([*map(name, tied)]),
        "rival": summary["rival"] and name(summary["rival"]),
        "took_part": summary["took_part"],
        "seats": summary["seats"],
        "backing": percent(backing, needed),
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
    return figure(value) if round(value, 2) == value else exact_figure(value, 9)


def _some(names: Sequence[str]) -> str:
    if len(names) > _NAMED:
        return ngettext("%(count)s option", "%(count)s options", len(names))
    return listed(names)
