"""The minority report: dissent, objections and reasons, in the experts' own words."""

from collections.abc import Iterable, Iterator

import numpy as np

from decisions.charts.figure import named
from decisions.formats.text import counted
from decisions.method.opinions import TOLERANCE, pair_positions
from decisions.reports.document import Block, Heading, Quote, Text, left_out
from decisions.reports.facts import Facts, Given

# Past these a report stops being read. It says how many it left to the workbook.
MOST_PROTESTS, MOST_AGAINST, MOST_OTHERS = 60, 40, 20

# What was said, in what context, and by which seat.
Said = tuple[str, str, str]


def minority_report(facts: Facts) -> Iterator[Block]:
    meeting = facts.meeting
    if facts.held:
        dissent = [(each["text"], "", each["seat"]) for each in meeting["dissent"]]
        yield from _quotes(facts, "Dissent from the decision", dissent, MOST_PROTESTS, "Dissent")
        objections = [
            (each["text"], _context(each["round"], each["option"]), each["seat"])
            for each in meeting["objections"]
        ]
        yield from _quotes(facts, "Objections", objections, MOST_PROTESTS, "Objections")
        if missing := [kind for kind in ("dissent", "objections") if not meeting[kind]]:
            yield Text(f"The experts recorded no {' and no '.join(missing)}.")

    answers = [given for given in facts.answers() if given.counted]
    # The latest words come first, since they are nearest to the decision.
    reasoned = sorted((given for given in answers if given.reason), key=lambda given: -given.round)
    choice = _choice(facts)
    opposed = _opposed(facts, choice) if choice and reasoned else set()
    against = [given for given in reasoned if (given.round, given.seat) in opposed]
    others = [given for given in reasoned if (given.round, given.seat) not in opposed]
    if choice and against:
        title = f"Reasons from experts who ranked another option above {named([choice])}"
        yield from _quotes(facts, title, _said(against), MOST_AGAINST, "Answers")
    title = "Other reasons" if against else "Reasons"
    yield from _quotes(facts, title, _said(others), MOST_OTHERS, "Answers")
    if hidden := sum(given.hidden for given in answers):
        yield Text(f"A moderator hid {counted(hidden, 'reason')}, as the log shows.", "aside")
    elif facts.held and not reasoned:
        yield Text("Nobody gave a reason with an answer.")


def _choice(facts: Facts) -> str | None:
    """What the minority is a minority against."""
    if not facts.latest:
        return None
    if facts.decision and facts.decision["choice"] in facts.latest["alternatives"]:
        return str(facts.decision["choice"])
    return facts.latest["recommended"]


def _opposed(facts: Facts, choice: str) -> set[tuple[int, str]]:
    """The rounds and seats whose free answer put some option above `choice`."""
    opposed = set()
    for result in facts.results:
        if choice in result.alternatives:
            at = result.alternatives.index(choice)
            pairs = pair_positions(len(result.alternatives))[at]
            # A pair's value favours whichever of the two is listed first.
            beaten = (result.free[:, pairs[:at]] > 0.5 + TOLERANCE).any(axis=1)
            beaten |= (result.free[:, pairs[at + 1 :]] < 0.5 - TOLERANCE).any(axis=1)
            opposed |= {(result.number, result.experts[h]) for h in np.flatnonzero(beaten)}
    return opposed


def _context(number: int | None, option: str | None = None) -> str:
    parts = option and f"about {named([option])}", number and f"round {number}"
    return " · ".join(part for part in parts if part)


def _said(answers: Iterable[Given]) -> list[Said]:
    """A reason that an expert repeats in a later round is quoted once."""
    latest: dict[tuple[str, str], int] = {}
    for given in answers:
        latest.setdefault((given.reason or "", given.seat), given.round)
    return [(text, _context(number), seat) for (text, seat), number in latest.items()]


def _quotes(facts: Facts, title: str, said: list[Said], most: int, sheet: str) -> Iterator[Block]:
    """The same words from several experts are quoted once, with who said them."""
    if not said:
        return
    speakers: dict[tuple[str, str], list[str]] = {}
    for text, context, seat in said:
        speakers.setdefault((text, context), []).append(seat)
    yield Heading(f"{title} ({len(said):,})")
    shown = list(speakers.items())[:most]
    for (text, context), seats in shown:
        who = ", ".join(map(facts.name_of, seats[:3]))
        who += f" and {len(seats) - 3:,} more" if len(seats) > 3 else ""
        yield Quote(text, f"{who} · {context}" if context else who)
    yield from left_out(len(said) - sum(len(seats) for _, seats in shown), "of these", sheet)
