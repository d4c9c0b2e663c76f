"""The decision brief, for whoever must act. It names no expert.

A `seated` reader is told nothing of a result of too few. Objections and dissent were said to the
moderators alone, so such a reader is told only how many there were.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from decisions.charts.figure import Json, in_quotes, paragraph, quoted
from decisions.reports.document import (
    Block,
    Callout,
    Document,
    Heading,
    Section,
    Table,
    Terms,
    Text,
    as_sentence,
    left_out,
)
from decisions.reports.facts import Facts, Minutes
from decisions.reports.kinds import part_of
from decisions.reports.labels import UNTITLED
from decisions.reports.standing import afterwards, departure, doubts, interventions, withheld
from decisions.reports.terms import when
from decisions.words import _, later_plural, ngettext, number

MOST_OBJECTIONS, MOST_DISSENT = 60, 3

Term = tuple[str, str]


def brief(minutes: Minutes, seated: bool = False) -> Document:
    return titled(minutes, _("Decision brief"), list(summary(minutes, seated)))


def for_seats(minutes: Minutes, way_back: str) -> Document:
    """`minutes` must be of the record without names, which has no results of small groups."""
    return replace(brief(minutes, seated=True), way_back=way_back)


def titled(
    minutes: Minutes, kind: str, opening: Sequence[Block], sections: Sequence[Section] = ()
) -> Document:
    meeting = minutes.meeting
    title, subtitle = title_of(minutes), _("Computed from a file of answers")
    if minutes.held:
        began = when(minutes.local(meeting["created_at"]))
        subtitle = _("Meeting of %(when)s · owned by %(owner)s", when=began, owner=meeting["owner"])
        if minutes.several:
            title = _("Meeting of %(when)s", when=began)
            subtitle = _("Owned by %(owner)s", owner=meeting["owner"])
    stamp = _("Simulated experts") if _simulated(minutes) else ""
    return Document(
        kind,
        title,
        subtitle,
        opening,
        sections,
        minutes.last_event,
        minutes.fingerprint,
        _("Drill") if meeting["drill"] else stamp,
    )


def title_of(minutes: Minutes) -> str:
    title: str = minutes.meeting["title"]
    return str(UNTITLED) if title == UNTITLED.text and not minutes.held else title


def numbered(facts: Facts) -> str:
    return _("Question %(number)s: %(title)s", number=facts.position, title=facts.meeting["title"])


def summary(minutes: Minutes, seated: bool = False) -> Iterator[Block]:
    """All of the brief, and the top of the report."""
    warnings = [_("This was a drill, not a real decision.")] if minutes.meeting["drill"] else []
    if simulated := _simulated(minutes):
        warnings.append(
            ngettext(
                "Simulated experts held %(some)s of the %(count)s seat.",
                "Simulated experts held %(some)s of the %(count)s seats.",
                len(minutes.seats),
                some=number(simulated),
            )
        )
    if warnings:
        yield Text(paragraph(*warnings), "warning")
    for facts in minutes.questions:
        if minutes.several:
            yield Heading(numbered(facts))
        yield from _question(facts, seated)
    if addenda := list(_addenda(minutes, None)):
        if minutes.several:
            yield Heading(_("The whole meeting"))
        yield Terms(addenda)


def _question(facts: Facts, seated: bool) -> Iterator[Block]:
    yield from _decision(facts)
    if warning := paragraph(*_warnings(facts, seated)):
        yield Text(warning, "warning")
    if actions := (facts.decision or {}).get("actions"):
        rows = [[each["what"], each["owner"] or None, each["time"] or None] for each in actions]
        yield Table("", [_("Action"), _("Owner"), _("When")], rows)
    objections = {} if seated else _objections(facts)
    shown = list(objections.items())[:MOST_OBJECTIONS]
    for (said, responses), count in shown:
        if not responses:
            unanswered = ngettext(
                "Safety objection, not answered: %(objection)s",
                "Safety objection, raised %(count)s times and not answered: %(objection)s",
                count,
                objection=said,
            )
            yield Text(unanswered, "warning")
    if terms := [*_answered(shown), *_terms(facts, seated)]:
        yield Terms(terms)
    yield from left_out(
        later_plural(
            "The workbook's sheet “%(sheet)s” has %(count)s more safety objection.",
            "The workbook's sheet “%(sheet)s” has %(count)s more safety objections.",
            sum(objections.values()) - sum(count for _words, count in shown),
            sheet="Objections",
        )
    )


def _decision(facts: Facts) -> Iterator[Block]:
    if decision := facts.decision:
        at = when(facts.local(decision["at"]))
        signed = _("Decided by %(who)s on %(when)s", who=decision["by"], when=at)
        reason = [_run_on(decision["reason"])] if decision["reason"] else []
        yield Callout(_("Decision"), facts.chosen, reason, signed)
    elif facts.skipped:
        yield Text(_("This question was skipped, and nothing was decided."))
    elif facts.minutes.several and not facts.meeting["rounds"]:
        yield Text(_("This question has not been put to the room, and nothing is decided."))
    elif facts.held:
        lines = [_("The result may still change.") if facts.seen else _("No round has a result.")]
        yield Callout(_("Interim"), [_("No decision has been recorded")], lines)


def _warnings(facts: Facts, seated: bool) -> Iterator[str | None]:
    seen = facts.seen
    if not (seen and withheld(seen, seated)):
        if facts.decision and (stands := departure(facts)).departs:
            yield stands.text
        yield from doubts(facts, seen) if seen else ()
    yield afterwards(facts, seated)


def _objections(facts: Facts) -> dict[tuple[str, tuple[str, ...]], int]:
    """How often each was raised, with its responses. Those without any come first."""
    raised: dict[str, list[Json]] = {}
    for each in facts.meeting["objections"]:
        said = in_quotes(_run_on(each["text"]))
        if each["option"]:
            said = _("%(text)s (about %(option)s)", text=said, option=quoted(each["option"]))
        raised.setdefault(said, []).append(each)
    counted = {
        (said, _distinct(each["response"] for each in alike if "response" in each)): len(alike)
        for said, alike in raised.items()
    }
    return dict(sorted(counted.items(), key=lambda item: bool(item[0][1])))


def _answered(objections: Iterable[tuple[tuple[str, Sequence[str]], int]]) -> Iterator[Term]:
    for (said, responses), count in objections:
        if responses:
            times = ngettext(
                "Safety objection, %(count)s time", "Safety objection, %(count)s times", count
            )
            yield _("Safety objection") if count == 1 else times, said
            yield from ((_("Response"), response) for response in responses)


def _terms(facts: Facts, seated: bool) -> Iterator[Term]:
    part, seen, objections = part_of(facts), facts.seen, facts.meeting["objections"]
    if seated and objections:
        raised = ngettext(
            "%(count)s was raised with the moderators, who have answered %(some)s.",
            "%(count)s were raised with the moderators, who have answered %(some)s.",
            len(objections),
            some=number(sum("response" in each for each in objections)),
        )
        yield _("Safety objections"), raised
    if seen and withheld(seen, seated):
        few = _("Fewer than three gave an opinion, so only the moderators can see the result.")
        yield _("Support"), few
    elif seen:
        label = _("Support") if seen is facts.latest else _("Support at the time")
        yield label, as_sentence(part.headline(seen))
        yield from part.particulars(seen)
        if differing := paragraph(*part.differing(seen, seated)):
            yield _("Groups"), differing
    if dissent := facts.meeting["dissent"]:
        yield _("Dissent"), paragraph(*_dissent(dissent, seated))
    if review := (facts.decision or {}).get("review"):
        yield _("Review"), review
    told = (each for each in facts.rounds if not withheld(each, seated))
    caveats = [caveat for each in told for caveat in part.caveats(each)]
    if noted := paragraph(*caveats, *interventions(facts)):
        yield _("For the record"), noted
    yield from _addenda(facts.minutes, facts)


def _dissent(dissent: Sequence[Json], seated: bool) -> Iterator[str]:
    yield ngettext(
        "%(count)s expert recorded dissent.", "%(count)s experts recorded dissent.", len(dissent)
    )
    said = () if seated else _distinct(dissent)
    yield from map(in_quotes, said[:MOST_DISSENT])
    if said[MOST_DISSENT:]:
        yield _("The minority report, in the full report, has more.")


def _addenda(minutes: Minutes, about: Facts | None) -> Iterator[Term]:
    for each in minutes.addenda(about):
        added = _(
            "%(when)s, by %(who)s: %(text)s",
            when=when(minutes.local(each["at"])),
            who=each["by"],
            text=each["text"],
        )
        yield _("Addendum"), added


def _distinct(remarks: Iterable[Json]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_run_on(each["text"]) for each in remarks))


def _run_on(text: str) -> str:
    """The report keeps its line breaks, for which one page has no room."""
    return " ".join(text.split())


def _simulated(minutes: Minutes) -> int:
    return sum(seat["simulated"] for seat in minutes.seats.values())
