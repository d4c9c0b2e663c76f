"""The minority report: dissent, objections and reasons, in the experts' own words."""

from collections.abc import Iterable, Iterator

from decisions.charts.figure import quoted
from decisions.reports.document import Block, Heading, Quote, Text, left_out
from decisions.reports.facts import Facts, GivenAnswer
from decisions.reports.kinds import part_of
from decisions.words import _, later_plural, listed, ngettext, number

# Past these a report stops being read. It says how many it left to the workbook.
MOST_PROTESTS, MOST_AGAINST, MOST_OTHERS = 60, 40, 20

# What was said, in what context, and by which seat.
Said = tuple[str, str, str]


def minority_report(facts: Facts) -> Iterator[Block]:
    meeting = facts.meeting
    if facts.held:
        dissent = [(each["text"], "", each["seat"]) for each in meeting["dissent"]]
        yield from _quotes(facts, _("Dissent from the decision"), dissent, MOST_PROTESTS, "Dissent")
        objections = [
            (each["text"], _context(each["round"], each["option"]), each["seat"])
            for each in meeting["objections"]
        ]
        yield from _quotes(facts, _("Objections"), objections, MOST_PROTESTS, "Objections")
        if not dissent and not objections:
            yield Text(_("The experts recorded no dissent and no objections."))
        elif not dissent:
            yield Text(_("The experts recorded no dissent."))
        elif not objections:
            yield Text(_("The experts recorded no objections."))

    answers = [given for given in facts.answers() if given.counted]
    # The latest words come first, since they are nearest to the decision.
    reasoned = sorted((given for given in answers if given.reasons), key=lambda given: -given.round)
    opposition = part_of(facts).opposition() if reasoned else None
    opposed = opposition.answers if opposition else ()
    against = [given for given in reasoned if (given.round, given.seat) in opposed]
    others = [given for given in reasoned if (given.round, given.seat) not in opposed]
    if opposition:
        yield from _quotes(facts, opposition.heading, _said(against), MOST_AGAINST, "Answers")
    title = _("Other reasons") if against else _("Reasons")
    yield from _quotes(facts, title, _said(others), MOST_OTHERS, "Answers")
    if hidden := sum(given.hidden for given in answers):
        yield Text(
            ngettext(
                "A moderator hid %(count)s reason, as the log shows.",
                "A moderator hid %(count)s reasons, as the log shows.",
                hidden,
            ),
            "aside",
        )
    elif facts.held and not reasoned:
        yield Text(_("Nobody gave a reason with an answer."))


def _context(held: int | None, option: str | None = None) -> str:
    about = option and _("about %(option)s", option=quoted(option))
    return " · ".join(filter(None, (about, _("round %(round)s", round=held) if held else None)))


def _said(answers: Iterable[GivenAnswer]) -> list[Said]:
    """A reason that an expert repeats in a later round is quoted once."""
    latest: dict[tuple[str, str], int] = {}
    for given in answers:
        for each in given.reasons:
            latest.setdefault((each.text, given.seat), given.round)
    return [(text, _context(held), seat) for (text, seat), held in latest.items()]


def _quotes(facts: Facts, title: str, said: list[Said], most: int, sheet: str) -> Iterator[Block]:
    """The same words from several experts are quoted once, with who said them."""
    if not said:
        return
    speakers: dict[tuple[str, str], list[str]] = {}
    for text, context, seat in said:
        speakers.setdefault((text, context), []).append(seat)
    yield Heading(_("%(heading)s (%(count)s)", heading=title, count=number(len(said))))
    shown = list(speakers.items())[:most]
    for (text, context), seats in shown:
        who = listed(map(facts.name_of, seats), most=3)
        yield Quote(text, f"{who} · {context}" if context else who)
    yield from left_out(
        later_plural(
            "The workbook's sheet “%(sheet)s” has %(count)s more of these.",
            "The workbook's sheet “%(sheet)s” has %(count)s more of these.",
            len(said) - sum(len(seats) for _words, seats in shown),
            sheet=sheet,
        )
    )
