"""The decision brief: one page that every expert may read, so it tells only of the group."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from decisions.charts.figure import Json, in_quotes, paragraph
from decisions.privacy import too_few
from decisions.reports.document import (
    Block,
    Callout,
    Document,
    Heading,
    KeyFigures,
    Points,
    Section,
    Text,
    as_sentence,
)
from decisions.reports.facts import Facts
from decisions.reports.kinds import part_of
from decisions.reports.terms import when
from decisions.words import _, ngettext, number

# Whether the reader may be told of a round's result.
Shown = Callable[[Json], bool]


def _always(summary: Json) -> bool:
    return True


def brief(facts: Facts, shown: Shown = _always) -> Document:
    blocks = list(summary(facts, shown))
    if facts.seen and shown(facts.seen):
        blocks.append(part_of(facts).chart(facts.seen))
    if notes := list(_for_the_record(facts, shown)):
        blocks += [Heading(_("For the record")), Points(notes)]
    return titled(facts, _("Decision brief"), blocks)


def for_seats(facts: Facts, way_back: str) -> Document:
    """With nothing from a result of so few that it would give their answers away."""
    document = brief(facts, lambda summary: not too_few(summary["counts"]["experts"]))
    return replace(document, way_back=way_back)


def titled(
    facts: Facts, kind: str, opening: Sequence[Block], sections: Sequence[Section] = ()
) -> Document:
    meeting, subtitle = facts.meeting, _("Computed from a file of answers")
    if facts.held:
        began = when(facts.local(meeting["created_at"]))
        subtitle = _("Meeting of %(when)s · owned by %(owner)s", when=began, owner=meeting["owner"])
    stamp = _("Drill") if meeting["drill"] else _("Simulated experts") if _simulated(facts) else ""
    return Document(
        kind,
        meeting["title"],
        subtitle,
        opening,
        sections,
        facts.last_event,
        facts.fingerprint,
        stamp,
    )


def summary(facts: Facts, shown: Shown = _always) -> Iterator[Block]:
    """What was decided and what the room thought: the top of both the brief and the report."""
    warnings = [_("This was a drill, not a real decision.")] if facts.meeting["drill"] else []
    if simulated := _simulated(facts):
        warnings.append(
            ngettext(
                "Simulated experts held %(some)s of the %(count)s seat.",
                "Simulated experts held %(some)s of the %(count)s seats.",
                len(facts.seats),
                some=number(simulated),
            )
        )
    if warnings:
        yield Text(paragraph(*warnings), "warning")
    seen = facts.seen
    withheld = seen and not shown(seen)
    if decision := facts.decision:
        lines = [in_quotes(decision["reason"])] if decision["reason"] else []
        at = when(facts.local(decision["at"]))
        decided = _("Decided by %(who)s on %(when)s.", who=decision["by"], when=at)
        lines.append(decided if withheld else paragraph(decided, departure(facts)))
        if seen and not withheld and _doubtful(facts, seen):
            lines.append(_("That count is in doubt, for the reason given below."))
        yield Callout(_("Decision"), decision["choice"], lines)
    elif facts.held:
        lines = [_("The result may still change.")]
        yield Callout(_("Interim"), _("No decision has been recorded"), lines)
    if later := afterwards(facts, shown):
        yield Text(later, "warning")
    if withheld:
        yield Text(
            _("Fewer than three gave an opinion, so only the moderators can see the result."),
            "lead",
        )
    elif seen:
        yield from _result(facts, seen)
    elif not later:
        yield Text(_("No round has a result."), "lead")


def _result(facts: Facts, seen: Json) -> Iterator[Block]:
    part = part_of(facts)
    if _overtaken(facts):
        yield Heading(
            _("The result that stood at the decision: round %(round)s", round=seen["round"])
        )
    yield Text(as_sentence(part.headline(seen)), "lead")
    if doubtful := _doubtful(facts, seen):
        caveat = ngettext(
            "This result counts %(count)s seat that was likely a double, or was later merged "
            "or removed.",
            "This result counts %(count)s seats that were likely doubles, or were later merged "
            "or removed.",
            doubtful,
        )
        yield Text(caveat, "warning")
    yield Points(part.grounds(seen))
    yield KeyFigures([*part.key_figures(seen), *_turnout(seen)])


def _doubtful(facts: Facts, seen: Json) -> int:
    return max((facts.decision or {}).get("doubtful_seats") or 0, len(facts.doubles(seen)))


def _turnout(seen: Json) -> Iterator[tuple[str, str]]:
    answered, seats = seen["counts"]["answered"], seen["seats"] or seen["counts"]["experts"]
    yield (
        _("%(some)s of %(all)s", some=number(answered), all=number(seats)),
        _("answered round %(round)s", round=seen["round"]),
    )
    yield number(seen["played"]), ngettext("round counted", "rounds counted", seen["played"])


def _overtaken(facts: Facts) -> int | None:
    """The round that counts, but had no result yet when the decision was recorded."""
    if not facts.decision:
        return None
    counting = (held["number"] for held in facts.meeting["rounds"] if held["voided"] is None)
    last: int = max(counting, default=0)
    return last if last > (facts.decision["round"] or 0) else None


def afterwards(facts: Facts, shown: Shown = _always) -> str | None:
    """What came of that round, which whoever decided had not seen."""
    if not (last := _overtaken(facts)):
        return None
    closings = (entry["detail"] for entry in facts.logged("round_closed"))
    if any((each.get("round"), each.get("cause")) == (last, "decision") for each in closings):
        then = _("Round %(round)s was still open, and the decision closed it.", round=last)
    else:
        then = _(
            "Round %(round)s was still being computed when the decision was recorded.", round=last
        )
    if not facts.latest or facts.latest["round"] != last:
        since = _("It has no result yet.")
    elif shown(facts.latest):
        headline = part_of(facts).headline(facts.latest)
        since = _("Its result came afterwards: %(headline)s.", headline=headline)
    else:
        since = _("Its result came afterwards, and only the moderators can see it.")
    return paragraph(then, since)


def departure(facts: Facts) -> str:
    """How the decision stands to the result at the time."""
    assert facts.decision
    if not facts.seen:
        return _("It was taken before any round had a result.")
    return part_of(facts).departure(facts.seen, facts.decision)


def _for_the_record(facts: Facts, shown: Shown) -> Iterator[str]:
    """All that a reader of the result should know to ask about."""
    for each in facts.rounds:
        if each is not facts.seen and shown(each):
            yield from part_of(facts).caveats(each)
    if facts.held:
        yield _protests(len(facts.meeting["dissent"]), len(facts.meeting["objections"]))
        yield from _interventions(facts)


def _protests(dissent: int, objections: int) -> str:
    return paragraph(
        ngettext(
            "%(count)s expert recorded dissent.", "%(count)s experts recorded dissent.", dissent
        )
        if dissent
        else _("Nobody recorded dissent."),
        ngettext(
            "The meeting heard %(count)s objection.",
            "The meeting heard %(count)s objections.",
            objections,
        )
        if objections
        else _("The meeting heard no objections."),
    )


def _interventions(facts: Facts) -> Iterator[str]:
    if voided := sum(held["voided"] is not None for held in facts.meeting["rounds"]):
        yield ngettext(
            "Moderators voided %(count)s round.", "Moderators voided %(count)s rounds.", voided
        )
    if added := len(facts.logged("option_added")):
        yield ngettext(
            "Moderators added %(count)s option.", "Moderators added %(count)s options.", added
        )
    if gone := len(facts.logged("option_withdrawn")):
        yield ngettext(
            "Moderators withdrew %(count)s option.", "Moderators withdrew %(count)s options.", gone
        )
    if spared := len({entry["detail"].get("seat") for entry in facts.logged("penalty_waived")}):
        yield ngettext(
            "Moderators waived the penalty of %(count)s expert.",
            "Moderators waived the penalty of %(count)s experts.",
            spared,
        )
    if rules := len(facts.changed_rules):
        yield ngettext(
            "Moderators changed %(count)s rule.", "Moderators changed %(count)s rules.", rules
        )
    else:
        yield _("The rules stayed as they were set beforehand.")


def _simulated(facts: Facts) -> int:
    return sum(seat["simulated"] for seat in facts.seats.values())
