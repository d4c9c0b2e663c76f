"""The full report: what was asked, under which rules, of whom, and what came of it."""

from collections import Counter
from collections.abc import Callable, Iterator

from decisions.charts.figure import in_quotes, labelled, paragraph
from decisions.reports.brief import afterwards, departure, summary, titled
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
)
from decisions.reports.facts import Facts
from decisions.reports.kinds import part_of
from decisions.reports.minority import minority_report
from decisions.reports.participation import participation
from decisions.reports.terms import day, rule_name, rule_value, when
from decisions.words import _, later_plural, listed, ngettext, number

# Entries of one kind about single seats, past which the log would bury everything else.
_SEAT_ENTRIES = 25


def report(facts: Facts) -> Document:
    def section(title: str, write: Callable[[Facts], Iterator[Block]]) -> Section:
        return Section(title, list(write(facts)))

    sections = [
        section(_("The question"), _question),
        section(_("The rules"), _rules),
        section(_("Who took part"), participation),
        *part_of(facts).sections(),
        section(_("Minority report"), minority_report),
        section(_("The decision"), _decision),
        section(_("Facts for a study report"), _study),
        section(_("Checking this report"), _checking),
        section(_("The log"), _log),
    ]
    written = [each for each in sections if each.blocks]
    return titled(facts, _("Full report"), list(summary(facts)), written)


def _question(facts: Facts) -> Iterator[Block]:
    meeting = facts.meeting
    yield Text(meeting["title"], "lead")
    if meeting["briefing"]:
        yield Text(meeting["briefing"])
    if edits := facts.logged("meeting_edited"):
        at = when(facts.local(edits[-1]["at"]))
        yield Text(_("The wording was last edited on %(when)s.", when=at), "aside")
    added = {str(entry["detail"].get("option")) for entry in facts.logged("option_added")}
    rows = []
    for option in meeting["options"]:
        former, changes = option["former_names"], []
        if not added.isdisjoint([option["name"], *former]):
            changes.append(_("Added during the meeting."))
        if former:
            names = listed(map(in_quotes, former), most=len(former))
            changes.append(_("Formerly %(names)s.", names=names))
        if option["withdrawn"]:
            changes.append(_("Withdrawn."))
        rows.append([option["name"], option["description"], paragraph(*changes)])
    columns = [_("Option"), _("Description"), _("Changes")]
    yield Table(_("Options"), columns, rows).without_blank_columns()
    if updates := meeting["updates"]:
        yield Heading(_("Updates posted during the meeting"))
        yield from (Quote(each["text"], when(facts.local(each["at"]))) for each in updates)


def _rules(facts: Facts) -> Iterator[Block]:
    part = part_of(facts)
    yield Text(part.method())
    first = facts.starting_rules
    last = facts.latest["settings"] if facts.latest else first
    rows = [
        [
            str(rule.label),
            rule_value(first[name]),
            rule_value(last[name]) if last[name] != first[name] else "",
            str(rule.meaning),
        ]
        for name, rule in part.rules.items()
    ]
    columns = [_("Rule"), _("At the start"), _("In the last round"), _("Meaning")]
    yield Table(_("As set beforehand"), columns, rows).without_blank_columns()
    if changes := facts.logged("settings_changed", "recluster_asked", "fresh_look_asked"):
        yield Heading(_("Later changes"))
        yield Points(
            [labelled(when(facts.local(each["at"])), facts.sentence(each)) for each in changes]
        )
    elif facts.held:
        yield Text(_("No rule was changed after the meeting was created."))


def _decision(facts: Facts) -> Iterator[Block]:
    if decision := facts.decision:
        at = when(facts.local(decision["at"]))
        if decision["round"]:
            at = _("%(when)s, on the result of round %(round)s", when=at, round=decision["round"])
        terms = [
            (_("Decision"), decision["choice"]),
            (_("Reason"), decision["reason"] or _("None was given.")),
            (_("Decided by"), decision["by"]),
            (_("When"), at),
            (_("Against the result"), departure(facts)),
        ]
        later = afterwards(facts)
        yield Terms([*terms, (_("Afterwards"), later)] if later else terms)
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
    began, ended = when(facts.local(facts.meeting["created_at"])), when(facts.last_event)
    yield _("Dates"), _("%(began)s to %(ended)s.", began=began, ended=ended)
    rules = _("Rules changed: none.")
    if changed := [rule_name(name) for name in sorted(facts.changed_rules)]:
        rules = _("Rules changed: %(rules)s.", rules=listed(changed, most=len(changed)))
    yield _("Changes of protocol"), paragraph(rules, _("The log has every other change."))
    yield _("Feedback"), feedback
    seen_by = _("Experts could not see each other's answers. Moderators could, by name.")
    yield _("Confidentiality"), seen_by


def _checking(facts: Facts) -> Iterator[Block]:
    yield Text(
        _(
            "This report was made from the record alone, which holds every answer that counted. "
            "Anyone with that file can recompute the results, with no server, by running “lsgdm "
            "verify record.json”. The command also prints the file's SHA-256, which must be the "
            "one below."
        )
    )
    experts = _("Named, at a moderator's request. Keep this report confidential.")
    if not facts.named:
        experts = _("Under pseudonyms. Their answers are confidential.")
    versions = _(
        "Record %(record)s, method %(method)s",
        record=facts.record["version"],
        method=facts.record["method_version"],
    )
    yield Terms(
        [("SHA-256", facts.fingerprint), (_("Versions"), versions), (_("Experts"), experts)]
    )
    if notes := list(facts.notes()):
        yield Heading(_("Notes on the computation"))
        yield Points(notes)


def _log(facts: Facts) -> Iterator[Block]:
    seen: Counter[str] = Counter()
    rows, before = [], None
    for entry in facts.record["log"]:
        seen[entry["event"]] += "seat" in entry["detail"]
        if seen[entry["event"]] > _SEAT_ENTRIES:
            continue
        moment = facts.local(entry["at"])
        date = day(moment)
        rows.append([date * (date != before), f"{moment:%H:%M:%S}", facts.sentence(entry)])
        before = date
    if rows:
        title = _("Times are in the zone %(zone)s", zone=facts.meeting["time_zone"])
        yield Table(title, [_("Date"), _("Time"), _("Event")], rows)
        yield from left_out(
            later_plural(
                "The workbook's sheet “%(sheet)s” has %(count)s more entry about a single seat.",
                "The workbook's sheet “%(sheet)s” has %(count)s more entries about single seats.",
                len(facts.record["log"]) - len(rows),
                sheet="Log",
            )
        )
