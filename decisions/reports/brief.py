"""The decision brief: one page that every expert may read, so it tells only of the group."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from decisions.charts import result
from decisions.charts.figure import Json, listed, named
from decisions.formats.text import counted
from decisions.method import words
from decisions.method.limits import SMALLEST_SHOWN
from decisions.reports.document import (
    Block,
    Callout,
    Document,
    Heading,
    KeyFigures,
    Points,
    Section,
    Text,
)
from decisions.reports.facts import Facts
from decisions.words import figure, percent

# Whether the reader may be told of a round's result.
Shown = Callable[[Json], bool]

OPTIONS_SHOWN = 6
_WITHHELD = "Fewer than three gave an opinion, so only the moderators can see the result."
_VERDICTS = {
    "agreed": "The room had reached agreement",
    "split": "The room was split",
    "open": "The room had not reached consensus",
}


def _always(summary: Json) -> bool:
    return True


def brief(facts: Facts, shown: Shown = _always) -> Document:
    blocks = list(summary(facts, shown))
    if facts.seen and shown(facts.seen):
        blocks.append(result.ranking(facts.seen, OPTIONS_SHOWN))
    if notes := list(for_the_record(facts, shown)):
        blocks += [Heading("For the record"), Points(notes)]
    return titled(facts, "Decision brief", blocks)


def for_seats(facts: Facts, way_back: str) -> Document:
    """With nothing from a result of so few that it would give their answers away."""
    document = brief(facts, lambda summary: summary["counts"]["experts"] >= SMALLEST_SHOWN)
    return replace(document, way_back=way_back)


def titled(
    facts: Facts, kind: str, opening: Sequence[Block], sections: Sequence[Section] = ()
) -> Document:
    meeting, subtitle = facts.meeting, "Computed from a file of answers"
    if facts.held:
        subtitle = f"Meeting of {facts.when(meeting['created_at'])} · owned by {meeting['owner']}"
    stamp = "Drill" if meeting["drill"] else "Simulated experts" if _simulated(facts) else ""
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
    warnings = ["This was a drill, not a real decision."] if facts.meeting["drill"] else []
    if simulated := _simulated(facts):
        warnings.append(f"Simulated experts held {simulated:,} of the {len(facts.seats):,} seats.")
    if warnings:
        yield Text(" ".join(warnings), "warning")
    seen = facts.seen
    withheld = seen and not shown(seen)
    if decision := facts.decision:
        lines = [f"“{decision['reason']}”"] if decision["reason"] else []
        decided = f"Decided by {decision['by']} on {facts.when(decision['at'])}."
        lines.append(decided if withheld else f"{decided} {departure(facts)}")
        yield Callout("Decision", decision["choice"], lines)
    elif facts.held:
        yield Callout("Interim", "No decision has been recorded", ["The result may still change."])
    if later := afterwards(facts, shown):
        yield Text(later, "warning")
    if withheld:
        yield Text(_WITHHELD, "lead")
    elif seen:
        yield from _result(facts, seen)
    elif not later:
        yield Text("No round has a result.", "lead")


def _result(facts: Facts, seen: Json) -> Iterator[Block]:
    if _overtaken(facts):
        yield Heading(f"The result that stood at the decision: round {seen['round']}")
    yield Text(facts.headline(seen), "lead")
    grounds = words.explanation(seen)
    if facts.decision:
        grounds = [sentence for sentence in grounds if not sentence.startswith("Next:")]
    if facts.insight and seen is facts.latest:
        grounds += facts.insight["sentences"][:1]
    if doubles := facts.doubles(seen):
        grounds.append(
            f"This result counts {counted(len(doubles), 'second seat')} of someone who had one "
            "already. A moderator merged the seats afterwards."
        )
    yield Points([facts.with_quotes(sentence) for sentence in grounds])
    yield KeyFigures(list(_key_figures(seen)))


def _overtaken(facts: Facts) -> int | None:
    """The round that counts, but had no result yet when the decision was recorded."""
    if not facts.decision:
        return None
    counting = (held["number"] for held in facts.meeting["rounds"] if held["voided"] is None)
    last: int = max(counting, default=0)
    return last if last > (facts.decision["round"] or 0) else None


def afterwards(facts: Facts, shown: Shown = _always) -> str | None:
    """What came of that round, which whoever decided had not seen."""
    if not (number := _overtaken(facts)):
        return None
    closings = (entry["detail"] for entry in facts.logged("round_closed"))
    if any((each.get("round"), each.get("cause")) == (number, "decision") for each in closings):
        then = f"Round {number} was still open, and the decision closed it."
    else:
        then = f"Round {number} was still being computed when the decision was recorded."
    if not facts.latest or facts.latest["round"] != number:
        return f"{then} It has no result yet."
    if not shown(facts.latest):
        return f"{then} Its result came afterwards, and only the moderators can see it."
    return f"{then} Its result came afterwards: {facts.headline(facts.latest)}"


def departure(facts: Facts) -> str:
    """How the decision stands to the result at the time."""
    assert facts.decision
    choice = facts.decision["choice"]
    if not (seen := facts.seen):
        return "It was taken before any round had a result."
    verdict = _VERDICTS[seen["verdict"]]
    first, recommended = seen["ranking"][0], seen["recommended"]
    place = {name: place for place, name in result.places(seen["ranking"])}.get(choice)
    if place is None:
        stands = "the decision departs from the ranking: it is none of the options ranked"
    elif first == [choice]:
        stands = "the decision follows the ranking"
        if recommended not in (None, choice):
            stands += f", although a majority preferred {named([recommended])}"
    elif choice in first:
        stands = f"the decision breaks a tie between {named(first)}"
    elif choice == recommended:
        stands = f"the decision follows the majority, although {named(first)} led on score"
    else:
        stands = (
            f"the decision departs from the ranking, which put {named(first)} first and this "
            f"option in place {place}"
        )
    return f"{verdict}; {stands}."


def for_the_record(facts: Facts, shown: Shown) -> Iterator[str]:
    """All that a reader of the result should know to ask about."""
    meeting = facts.meeting
    # Thresholds that once held go on holding, so one round alone would not show this.
    for each in facts.rounds:
        if each["penalties_carried"] and each is not facts.seen and shown(each):
            yield f"In round {each['round']} the thresholds held only because weights were lowered."
    if not facts.held:
        return
    objections, dissent = len(meeting["objections"]), len(meeting["dissent"])
    yield (
        f"{counted(dissent, 'expert') if dissent else 'Nobody'} recorded dissent, and the meeting "
        f"heard {counted(objections, 'objection') if objections else 'no objections'}."
    )
    counts = {
        ("voided", "round"): sum(held["voided"] is not None for held in meeting["rounds"]),
        ("added", "option"): len(facts.logged("option_added")),
        ("withdrew", "option"): len(facts.logged("option_withdrawn")),
        ("waived the penalty of", "expert"): len(
            {entry["detail"].get("seat") for entry in facts.logged("penalty_waived")}
        ),
        ("changed", "rule"): len(facts.changed_rules),
    }
    if done := [f"{verb} {counted(n, noun)}" for (verb, noun), n in counts.items() if n]:
        yield f"Moderators {listed(done)}."
    if not facts.changed_rules:
        yield "The rules stayed as they were set beforehand."


def _key_figures(seen: Json) -> Iterator[tuple[str, str]]:
    settings = seen["settings"]
    if seen["backing"] is not None:
        yield (
            percent(seen["backing"], settings["backing_threshold"]),
            "backing for the leader",
        )
    group, needed = seen["tested"]["group"], settings["group_threshold"]
    yield figure(group, needed), "consensus in the group"
    answered, seats = seen["counts"]["answered"], seen["seats"] or seen["counts"]["experts"]
    yield f"{answered:,} of {seats:,}", f"answered round {seen['round']}"
    rounds, _, noun = counted(seen["played"], "round").partition(" ")
    yield rounds, f"{noun} counted"


def _simulated(facts: Facts) -> int:
    return sum(seat["simulated"] for seat in facts.seats.values())
