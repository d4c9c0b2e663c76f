"""The decision brief: one page that every expert may read, so it tells only of the group."""

from collections.abc import Iterator, Sequence

from decisions.charts import result
from decisions.charts.figure import Json, listed, named
from decisions.formats.text import counted
from decisions.method import words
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

OPTIONS_SHOWN = 6
_VERDICTS = {
    "agreed": "The room had reached agreement",
    "split": "The room was split",
    "open": "The room had not reached consensus",
}


def brief(facts: Facts) -> Document:
    blocks = list(summary(facts))
    if facts.latest:
        blocks.append(result.ranking(facts.latest, OPTIONS_SHOWN))
    if notes := list(for_the_record(facts)):
        blocks += [Heading("For the record"), Points(notes)]
    return titled(facts, "Decision brief", blocks)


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


def summary(facts: Facts) -> Iterator[Block]:
    """What was decided and what the room thought: the top of both the brief and the report."""
    warnings = ["This was a drill, not a real decision."] if facts.meeting["drill"] else []
    if simulated := _simulated(facts):
        warnings.append(f"Simulated experts held {simulated:,} of the {len(facts.seats):,} seats.")
    if warnings:
        yield Text(" ".join(warnings), "warning")
    if decision := facts.decision:
        lines = [f"“{decision['reason']}”"] if decision["reason"] else []
        lines.append(
            f"Decided by {decision['by']} on {facts.when(decision['at'])}. {departure(facts)}"
        )
        yield Callout("Decision", decision["choice"], lines)
    elif facts.held:
        yield Callout("Interim", "No decision has been recorded", ["The result may still change."])
    if not (latest := facts.latest):
        yield Text("No round has a result.", "lead")
        return
    yield Text(facts.headline(latest), "lead")
    grounds = words.explanation(latest)
    if facts.decision:
        grounds = [sentence for sentence in grounds if not sentence.startswith("Next:")]
    grounds += facts.insight["sentences"][:1] if facts.insight else []
    yield Points([facts.with_quotes(sentence) for sentence in grounds])
    yield KeyFigures(list(_key_figures(latest)))


def departure(facts: Facts) -> str:
    """How the decision stands to the result at the time."""
    assert facts.decision
    choice, recommended = facts.decision["choice"], facts.decision["recommended"]
    if not (latest := facts.latest):
        return "It was taken before any round had a result."
    verdict = _VERDICTS.get(facts.decision["verdict"], _VERDICTS[latest["verdict"]])
    first = latest["ranking"][0]
    place = {name: place for place, name in result.places(latest["ranking"])}.get(choice)
    if place is None:
        stands = "the decision departs from the ranking: it is none of the options ranked"
    elif first == [choice]:
        stands = "the decision follows the ranking"
        if recommended not in (None, choice) and recommended in latest["alternatives"]:
            stands += f", although a majority preferred {named([recommended])}"
    elif choice in first:
        stands = f"the decision breaks a tie between {named(first)}"
    elif choice == latest["recommended"]:
        stands = f"the decision follows the majority, although {named(first)} led on score"
    else:
        stands = (
            f"the decision departs from the ranking, which put {named(first)} first and this "
            f"option in place {place}"
        )
    return f"{verdict}; {stands}."


def for_the_record(facts: Facts) -> Iterator[str]:
    """All that a reader of the result should know to ask about."""
    meeting = facts.meeting
    # Thresholds that once held go on holding, so the last round alone would not show this.
    for each in facts.rounds[:-1]:
        if each["penalties_carried"]:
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


def _key_figures(latest: Json) -> Iterator[tuple[str, str]]:
    settings = latest["settings"]
    if latest["backing"] is not None:
        yield (
            words.percent(latest["backing"], settings["backing_threshold"]),
            "backing for the leader",
        )
    group, needed = latest["tested"]["group"], settings["group_threshold"]
    yield words.figure(group, needed), "consensus in the group"
    answered, seats = latest["counts"]["answered"], latest["seats"] or latest["counts"]["experts"]
    yield f"{answered:,} of {seats:,}", "answered the last round"
    rounds, _, noun = counted(latest["played"], "round").partition(" ")
    yield rounds, f"{noun} counted"


def _simulated(facts: Facts) -> int:
    return sum(seat["simulated"] for seat in facts.seats.values())
