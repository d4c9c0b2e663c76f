"""The minority report: dissent, objections and reasons, in the experts' own words."""

from collections.abc import Iterator, Sequence

from decisions.charts.figure import Json, quoted
from decisions.reports.document import Block, Heading, Quote, Text, more_in
from decisions.reports.facts import Facts, GivenAnswer
from decisions.reports.kinds import part_of
from decisions.reports.terms import when
from decisions.words import _, isolated, listed, ngettext, number

# Past these a report stops being read. It says how many it left to the workbook.
MOST_PROTESTS, MOST_REASONS = 60, 60

# What was said, in what context, by which seat, and any response.
Said = tuple[str, str, str, str]
# An option, and whether a reason is for or against it.
Side = tuple[str | None, str]


def minority_report(facts: Facts) -> Iterator[Block]:
    meeting = facts.meeting
    if facts.held:
        dissent = [(each["text"], "", each["seat"], "") for each in meeting["dissent"]]
        objections = [
            (
                each["text"],
                _context(each["round"], each["option"]),
                each["seat"],
                _reply(facts, each),
            )
            for each in meeting["objections"]
        ]
        for title, said, sheet in (
            (_("Dissent from the decision"), dissent, "Dissent"),
            (_("Safety objections"), objections, "Objections"),
        ):
            quotes, shown = _quotes(facts, title, said, MOST_PROTESTS)
            yield from (*quotes, *more_in(sheet, len(said) - shown))
        if not dissent and not objections:
            yield Text(_("The experts recorded no dissent and no objections."))
        elif not dissent:
            yield Text(_("The experts recorded no dissent."))
        elif not objections:
            yield Text(_("The experts recorded no objections."))

    answers = [given for given in facts.answers() if given.counted]
    reasoned = [given for given in answers if given.reasons]
    if reasoned:
        yield from _reasons(facts, reasoned)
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


def _reply(facts: Facts, objection: Json) -> str:
    if not (response := objection.get("response")):
        return _("It has not been answered.")
    return _(
        "%(who)s responded on %(when)s: “%(text)s”",
        who=response["by"],
        when=when(facts.local(response["at"])),
        text=response["text"],
    )


def _reasons(facts: Facts, answers: Sequence[GivenAnswer]) -> Iterator[Block]:
    """Under the option that each is for or against, first those that go against the outcome."""
    part, latest = part_of(facts), facts.rounds[-1]
    place, outcome = part.placer(), {*(facts.chosen or part.put_forward(latest))}
    sides: dict[Side, dict[tuple[str, str], Said]] = {}
    # The latest words are nearest to the decision. A reason that is repeated is quoted once.
    for given in sorted(answers, key=lambda given: -given.round):
        for text, option, stance in (place(given, each) for each in given.reasons):
            said = text, _context(given.round), given.seat, ""
            sides.setdefault((option, stance or ""), {}).setdefault((text, given.seat), said)

    def precedence(side: Side) -> tuple[bool, bool, int]:
        opposed = side[1] == ("against" if side[0] in outcome else "for")
        return side[0] is None, not opposed, -len(sides[side])

    unshown = sum(map(len, sides.values()))
    for side in sorted(sides, key=precedence)[:MOST_REASONS]:
        most = max(MOST_REASONS // len(sides), 1)
        quotes, shown = _quotes(facts, _heading(*side), list(sides[side].values()), most)
        unshown -= shown
        yield from quotes
    yield from more_in("Answers", unshown)


def _heading(option: str | None, stance: str) -> str:
    if option is None:
        return _("Reasons about no one option")
    if stance == "for":
        return _("Reasons for %(option)s", option=quoted(option))
    if stance == "against":
        return _("Reasons against %(option)s", option=quoted(option))
    return _("Comments on %(option)s", option=quoted(option))


def _quotes(facts: Facts, title: str, said: list[Said], most: int) -> tuple[list[Block], int]:
    """The same words are quoted once, with all who said them. Also how many that covers."""
    speakers: dict[tuple[str, str, str], list[str]] = {}
    for text, context, seat, reply in said:
        speakers.setdefault((text, context, reply), []).append(seat)
    heading = Heading(_("%(heading)s (%(count)s)", heading=title, count=number(len(said))))
    blocks: list[Block] = [heading] if said else []
    shown = list(speakers.items())[:most]
    for (text, context, reply), seats in shown:
        who = listed(map(facts.name_of, seats), most=3)
        if len(seats) > 1 and not any(seats):
            who = _("Anonymous, %(count)s times", count=number(len(seats)))
        blocks.append(Quote(text, f"{isolated(who)} · {context}" if context else who))
        blocks += [Text(reply)] if reply else []
    return blocks, sum(len(seats) for _words, seats in shown)
