"""The full report: what was asked, under which rules, of whom, and what came of it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from decisions.charts.figure import Json, in_quotes, labelled, paragraph
from decisions.reports.brief import numbered, summary, title_of, titled
from decisions.reports.document import (
    Block,
    Document,
    Heading,
    Points,
    Quote,
    Section,
    Table,
    Terms,
    Text,
    as_sentence,
    left_out,
    more_in,
)
from decisions.reports.facts import Facts, Minutes
from decisions.reports.kinds import part_of
from decisions.reports.minority import minority_report
from decisions.reports.participation import participation, people
from decisions.reports.standing import afterwards, confidentiality, departure
from decisions.reports.terms import day, rule_name, rule_value, when
from decisions.words import _, later, later_plural, listed, ngettext, number

# Entries of one kind about single seats, past which the log would bury everything else.
_SEAT_ENTRIES = 25
_SUGGESTIONS = 60
_OUTCOMES = {
    "waiting": later("waiting"),
    "accepted": later("accepted"),
    "merged": later("merged"),
    "declined": later("declined"),
    "lapsed": later("not dealt with"),
}


def report(minutes: Minutes) -> Document:
    first = minutes.questions[0]
    if minutes.several:
        sections = [
            _section(_("The meeting"), _meeting(minutes)),
            *(Section(numbered(facts), (), _sections(facts)) for facts in minutes.questions),
        ]
    else:
        sections = _sections(first)
    sections += [
        _section(_("Checking this report"), _checking(minutes)),
        _section(_("The log"), _log(minutes)),
    ]
    written = [each for each in sections if each.blocks or each.parts]
    return titled(minutes, _("Full report"), list(summary(minutes)), written)


def _section(title: str, blocks: Iterable[Block]) -> Section:
    return Section(title, list(blocks))


def _sections(facts: Facts) -> list[Section]:
    asked = _section(_("The question"), _question(facts))
    minority = _section(_("Minority report"), minority_report(facts))
    if facts.minutes.several and not (facts.meeting["rounds"] or facts.decision):
        return [asked, minority] if facts.meeting["objections"] else [asked]
    notes = list(facts.notes())
    sections = [
        asked,
        _section(_("The rules"), _rules(facts)),
        _section(_("Who took part"), participation(facts)),
        *part_of(facts).sections(),
        minority,
        _section(_("The decision"), _decision(facts)),
        _section(_("Facts for a study report"), _study(facts)),
        _section(_("Notes on the computation"), [Points(notes)] if notes else []),
    ]
    return [each for each in sections if each.blocks]


def _meeting(minutes: Minutes) -> Iterator[Block]:
    if briefing := minutes.meeting["briefing"]:
        yield Text(briefing)
    yield people(minutes)
    rows = [
        [facts.position, facts.meeting["title"], len(facts.rounds), _status(facts)]
        for facts in minutes.questions
    ]
    yield Table(_("Agenda"), [_("No."), _("Question"), _("Rounds counted"), _("Status")], rows)
    yield from _updates(minutes)


def _status(facts: Facts) -> str:
    return _("decided") if facts.decision else _("skipped") if facts.skipped else _("not decided")


def _updates(minutes: Minutes) -> Iterator[Block]:
    if updates := minutes.meeting["updates"]:
        yield Heading(_("Updates posted during the meeting"))
        yield from (Quote(each["text"], when(minutes.local(each["at"]))) for each in updates)


def _question(facts: Facts) -> Iterator[Block]:
    meeting, alone = facts.meeting, not facts.minutes.several
    if alone:
        yield Text(title_of(facts.minutes), "lead")
        yield from [Text(meeting["briefing"])] if meeting["briefing"] else ()
    if facts.skipped:
        yield Text(_("This question was skipped."))
    if edits := facts.logged("meeting_edited"):
        at = when(facts.local(edits[-1]["at"]))
        yield Text(_("The wording was last edited on %(when)s.", when=at), "aside")
    added = {str(entry["detail"].get("option")) for entry in facts.logged("option_added")}
    suggestions, rows = meeting.get("suggestions", []), []
    suggested = {each["option"] for each in suggestions if each["status"] == "accepted"}
    successors = {each.get("replaces"): each["name"] for each in meeting["options"]}
    for option in meeting["options"]:
        former, changes = option["former_names"], []
        if option["name"] in suggested:
            changes.append(_("Suggested by the room."))
        elif not added.isdisjoint([option["name"], *former]):
            changes.append(_("Added during the meeting."))
        if former:
            names = listed(map(in_quotes, former), most=len(former))
            changes.append(_("Formerly %(names)s.", names=names))
        if option["withdrawn"] and option["name"] in successors:
            changes.append(_("Reworded as “%(name)s”.", name=successors[option["name"]]))
        elif option["withdrawn"]:
            changes.append(_("Withdrawn."))
        rows.append([option["name"], option["description"], paragraph(*changes)])
    columns = [_("Option"), _("Description"), _("Changes")]
    if rows:
        yield Table(_("Options"), columns, rows).without_blank_columns()
    else:
        yield Text(_("It has no options."))
    yield from _suggestions(facts, suggestions)
    yield from _updates(facts.minutes) if alone else ()


def _suggestions(facts: Facts, suggestions: list[Json]) -> Iterator[Block]:
    """A record without names has neither who made one nor its words, so those are counted."""
    if not suggestions:
        return
    alike = Counter(
        (each.get("text"), each.get("seat"), each["status"], each["option"]) for each in suggestions
    )
    shown = sorted(alike, key=lambda each: each[3] is None)[:_SUGGESTIONS]
    rows = [
        [
            text,
            seat and facts.name_of(seat),
            str(_OUTCOMES[status]),
            option,
            None if text else count,
        ]
        for text, seat, status, option in shown
        for count in [alike[text, seat, status, option]]
    ]
    columns = [_("Suggestion"), _("Suggested by"), _("Outcome"), _("Became"), _("Suggestions")]
    yield Table(_("Suggestions from the room"), columns, rows).without_blank_columns()
    yield from more_in("Suggestions", len(suggestions) - sum(alike[each] for each in shown))


def _rules(facts: Facts) -> Iterator[Block]:
    part = part_of(facts)
    yield Text(part.method())
    first = facts.starting_rules
    last = facts.latest["settings"] if facts.latest else first
    rows = [
        [
            str(rule.label),
            rule_value(first.get(name), name),
            rule_value(last.get(name), name) if last.get(name) != first.get(name) else "",
            str(rule.meaning),
        ]
        for name, rule in part.rules().items()
    ]
    columns = [_("Rule"), _("At the start"), _("In the last round"), _("Meaning")]
    yield Table(_("As set beforehand"), columns, rows).without_blank_columns()
    if changes := facts.logged("settings_changed", "recluster_asked", "fresh_look_asked"):
        yield Heading(_("Later changes"))
        yield Points(
            [
                labelled(when(facts.local(each["at"])), facts.minutes.sentence(each))
                for each in changes
            ]
        )
    elif facts.held:
        yield Text(_("No rule was changed after the question was set."))


def _decision(facts: Facts) -> Iterator[Block]:
    if decision := facts.decision:
        at = when(facts.local(decision["at"]))
        if decision["round"]:
            at = _("%(when)s, on the result of round %(round)s", when=at, round=decision["round"])
        terms = [
            (_("Decision"), "\n".join(facts.chosen)),
            (_("Reason"), decision["reason"] or _("None was given.")),
            (_("Decided by"), decision["by"]),
            (_("When"), at),
            (_("Against the result"), str(departure(facts))),
        ]
        since = afterwards(facts)
        yield Terms([*terms, (_("Afterwards"), since)] if since else terms)
    elif facts.held:
        yield Text(_("No decision has been recorded."))


def _study(facts: Facts) -> Iterator[Block]:
    if not (latest := facts.latest):
        return
    yield Text(
        _(
            "The ACCORD and CREDES guidelines ask a consensus study to report the facts below. "
            "Listing them here is no claim that a study complies with either."
        )
    )
    panel = ngettext(
        "%(count)s expert with an opinion at the end.",
        "%(count)s experts with an opinion at the end.",
        latest["counts"]["experts"],
    )
    responses = [
        _(
            "%(some)s in round %(round)s",
            some=number(each["counts"]["answered"]),
            round=each["round"],
        )
        for each in facts.rounds
    ]
    protocol = part_of(facts).protocol(latest)
    yield Terms(
        [
            (_("Method"), protocol.method),
            (_("Definition of agreement"), protocol.agreement),
            (_("Panel"), panel),
            (_("Responses"), as_sentence(listed(responses, most=len(responses)))),
            (_("Weighting"), protocol.weighting),
            (_("Stopping"), protocol.stopping),
            *(_proceedings(facts, protocol.feedback) if facts.held else ()),
        ]
    )
    yield Text(
        _(
            "Only the organisers can add: why this method was chosen, how experts were selected "
            "and who they were, how the options were drawn up and piloted, any registration or "
            "incentives, funding and conflicts of interest, the limitations, and any outside "
            "validation."
        ),
        "aside",
    )


def _proceedings(facts: Facts, feedback: str) -> Iterator[tuple[str, str]]:
    began, ended = when(facts.local(facts.meeting["created_at"])), when(facts.minutes.last_event)
    yield _("Dates"), _("%(began)s to %(ended)s.", began=began, ended=ended)
    rules = _("Rules changed: none.")
    if changed := [rule_name(name) for name in sorted(facts.changed_rules)]:
        rules = _("Rules changed: %(rules)s.", rules=listed(changed, most=len(changed)))
    yield _("Changes of protocol"), paragraph(rules, _("The log has every other change."))
    yield _("Feedback"), feedback
    yield _("Confidentiality"), confidentiality(facts)


def _checking(minutes: Minutes) -> Iterator[Block]:
    how = _(
        "This report was made from the record alone, which holds every answer that counted. "
        "Anyone with that file can recompute the results, with no server, by running “lsgdm "
        "verify record.json”. The command also prints the file's SHA-256, which must be the "
        "one below."
    )
    if any(facts.withheld for facts in minutes.questions):
        how = _(
            "This report was made from the record alone, whose SHA-256 is below. That file leaves "
            "out the answers to an anonymous question, so those results cannot be recomputed from "
            "it. The server's operator can give an inquiry the whole record, with “lsgdm record”, "
            "and “lsgdm verify” then recomputes every result."
        )
    yield Text(how)
    experts = _("Named, at a moderator's request. Keep this report confidential.")
    if not minutes.named:
        experts = _("Under pseudonyms. Their answers are confidential.")
    elif any(facts.anonymous for facts in minutes.questions):
        experts = _("Named, but not beside anything anonymous. Keep this report confidential.")
    versions = _(
        "Record %(record)s, method %(method)s",
        record=minutes.questions[0].record["version"],
        method=listed(sorted({facts.record["method_version"] for facts in minutes.questions})),
    )
    yield Terms(
        [("SHA-256", minutes.fingerprint), (_("Versions"), versions), (_("Experts"), experts)]
    )


def _log(minutes: Minutes) -> Iterator[Block]:
    seen: Counter[str] = Counter()
    rows, before = [], None
    for entry in minutes.log:
        seen[entry["event"]] += "seat" in entry["detail"]
        if seen[entry["event"]] > _SEAT_ENTRIES:
            continue
        moment = minutes.local(entry["at"])
        date = day(moment)
        rows.append([date * (date != before), f"{moment:%H:%M:%S}", minutes.sentence(entry)])
        before = date
    if rows:
        title = _("Times are in the zone %(zone)s", zone=minutes.meeting["time_zone"])
        yield Table(title, [_("Date"), _("Time"), _("Event")], rows)
        yield from left_out(
            later_plural(
                "The workbook's sheet “%(sheet)s” has %(count)s more entry about a single seat.",
                "The workbook's sheet “%(sheet)s” has %(count)s more entries about single seats.",
                len(minutes.log) - len(rows),
                sheet="Log",
            )
        )
