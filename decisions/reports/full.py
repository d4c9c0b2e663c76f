"""The full report: what was asked, under which rules, of whom, and what came of it."""

from collections import Counter
from collections.abc import Iterator

from decisions.formats.text import counted
from decisions.method.settings import RULES
from decisions.reports import findings, minority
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
    left_out,
)
from decisions.reports.facts import Facts
from decisions.reports.log_words import ROUND_KINDS, duration
from decisions.reports.rules import rule_name, rule_value

# Entries of one kind about single seats, past which the log would bury everything else.
_SEAT_ENTRIES = 25
_NAMES = 12


def report(facts: Facts) -> Document:
    parts = {
        "The question": _question,
        "The rules": _rules,
        "Who took part": _participation,
        "The result": findings.result,
        "Clusters, trust and weights": findings.clusters,
        "How firm the result is": findings.firmness,
        "Penalties and altruism": findings.conduct,
        "Minority report": minority.minority_report,
        "The decision": _decision,
        "Facts for a study report": _study,
        "Checking this report": _checking,
        "The log": _log,
    }
    sections = (Section(title, list(write(facts))) for title, write in parts.items())
    written = [section for section in sections if section.blocks]
    return titled(facts, "Full report", list(summary(facts)), written)


def _question(facts: Facts) -> Iterator[Block]:
    meeting = facts.meeting
    yield Text(meeting["title"], "lead")
    if meeting["briefing"]:
        yield Text(meeting["briefing"])
    if edits := facts.logged("meeting_edited"):
        yield Text(f"The wording was last edited on {facts.when(edits[-1]['at'])}.", "aside")
    added = {str(entry["detail"].get("option")) for entry in facts.logged("option_added")}
    rows = []
    for option in meeting["options"]:
        former = option["former_names"]
        history = {
            "Added during the meeting.": not added.isdisjoint([option["name"], *former]),
            f"Formerly “{'”, “'.join(former)}”.": former,
            "Withdrawn.": option["withdrawn"],
        }
        changes = " ".join(text for text, applies in history.items() if applies)
        rows.append([option["name"], option["description"], changes])
    yield Table("Options", ["Option", "Description", "Changes"], rows).without_blank_columns()
    if meeting["updates"]:
        yield Heading("Updates posted during the meeting")
        yield from (Quote(each["text"], facts.when(each["at"])) for each in meeting["updates"])


def _rules(facts: Facts) -> Iterator[Block]:
    yield Text(
        "Each expert compares the options. Experts are grouped into clusters by their opinions and "
        "the trust they state. Consensus, from 0 to 1, measures how close opinions are within and "
        "between clusters; while it is too low, those furthest out are advised how to move. "
        "Backing is the share of experts, by head count, who prefer the leader to its nearest "
        "rival, and it leaves out changes made on advice."
    )
    first = facts.starting_rules
    last = facts.latest["settings"] if facts.latest else first
    rows = [
        [title, rule_value(first[name]), rule_value(last[name]) * (last[name] != first[name]), what]
        for name, rule in RULES.items()
        for title, what in [(str(rule.label), str(rule.meaning))]
    ]
    columns = ["Rule", "At the start", "In the last round", "Meaning"]
    yield Table("As set beforehand", columns, rows).without_blank_columns()
    if changes := facts.logged("settings_changed", "recluster_asked", "fresh_look_asked"):
        yield Heading("Later changes")
        yield Points([f"{facts.when(entry['at'])}: {facts.sentence(entry)}" for entry in changes])
    elif facts.held:
        yield Text("No rule was changed after the meeting was created.")


def _participation(facts: Facts) -> Iterator[Block]:
    meeting = facts.meeting
    statuses = Counter(map(facts.seat_status, facts.seats))
    labels = {
        "seated": "seated",
        "entered": "whose answers a moderator entered or imported",
        "invited": "invited who never joined",
        "waiting": "not admitted",
        "left": "who left without answering",
        "removed": "removed",
    }
    seats = ", ".join(f"{statuses[key]:,} {text}" for key, text in labels.items() if statuses[key])
    people = [("Experts", seats or "none")]
    if merged := statuses["merged"]:
        people.append(("Doubles", f"{counted(merged, 'seat')} merged into a person's other seat"))
    if facts.held:
        people += [
            ("Owner", meeting["owner"]),
            ("Deputies", ", ".join(meeting["deputies"]) or "none"),
        ]
    yield Terms(people)
    if not meeting["rounds"]:
        return
    rows = []
    for held in meeting["rounds"]:
        seats, answered, opened, closed = (
            held[k] for k in ("seats", "answered", "opened_at", "closed_at")
        )
        lasted = (
            opened and closed and facts.local(closed).timestamp() - facts.local(opened).timestamp()
        )
        rows.append(
            [
                held["number"],
                ROUND_KINDS.get(held["kind"], held["kind"]),
                None if lasted is None else duration(lasted),
                seats,
                answered,
                findings.share(answered, seats),
                facts.status(held),
            ]
        )
    columns = ["Round", "Kind", "Open for", "Seats", "Answered", "Response", "Status"]
    yield Table("By round", columns, rows).without_blank_columns()
    if notes := list(_round_notes(facts)):
        yield Points(notes)
    yield Text("An expert who misses a round keeps their last opinion and their weight.", "aside")


def _round_notes(facts: Facts) -> Iterator[str]:
    def who(seats: list[str]) -> str:
        if len(seats) > _NAMES:
            return counted(len(seats), "expert")
        return ", ".join(map(facts.name_of, facts.in_seat_order(seats)))

    known: set[str] = set()
    results = {each["round"]: each for each in facts.rounds}
    for held in facts.meeting["rounds"]:
        number = held["number"]
        if held["voided"] is not None:
            yield f"Round {number} was voided, and its answers do not count: “{held['voided']}”"
        if number not in results:
            continue
        late = [seat for seat in results[number]["weights"] if known and seat not in known]
        known.update(results[number]["weights"])
        groups = {
            "gave their first opinion": late,
            # The table already counts them.
            "did not answer": held["absent"] if len(held["absent"]) <= _NAMES else [],
            "had their answer entered by a moderator": held["entered"],
        }
        if said := [f"{who(seats)} {what}" for what, seats in groups.items() if seats]:
            yield f"In round {number}, {'; '.join(said)}."
        if doubles := facts.doubles(results[number]):
            yield f"Round {number} counted second seats, which were merged later: {who(doubles)}."


def _decision(facts: Facts) -> Iterator[Block]:
    if decision := facts.decision:
        after = f", on the result of round {decision['round']}" if decision["round"] else ""
        terms = [
            ("Decision", decision["choice"]),
            ("Reason", decision["reason"] or "None was given."),
            ("Decided by", decision["by"]),
            ("When", facts.when(decision["at"]) + after),
            ("Against the result", departure(facts)),
        ]
        later = afterwards(facts)
        yield Terms([*terms, ("Afterwards", later)] if later else terms)
    elif facts.held:
        yield Text("No decision has been recorded.")


def _study(facts: Facts) -> Iterator[Block]:
    if not (latest := facts.latest):
        return
    yield Text(
        "The ACCORD and CREDES guidelines ask a consensus study to report the facts below. "
        "Listing them here is no claim that a study complies with either."
    )
    settings = latest["settings"]
    agreement = (
        f"Consensus of at least {settings['cluster_threshold']:g} in each cluster and "
        f"{settings['group_threshold']:g} in the group, a quorum of {settings['quorum']:.0%}, and "
        + (
            f"backing of at least {settings['backing_threshold'] * 100:.3g}%."
            if settings["backing_threshold"]
            else "no test of backing."
        )
    )
    stops = {
        "agreed": "The definition of agreement was met.",
        "deadlock": "A focus round left the same pair in dispute.",
        "max_rounds": f"The limit of {counted(settings['max_rounds'], 'round')} was reached.",
        None: "No stopping rule had been met.",
    }
    responses = (
        f"{each['counts']['answered']:,} in round {each['round']}" for each in facts.rounds
    )
    items = [
        ("Method", "Rounds of preferences between options, after Jiang (2023), with a head count."),
        ("Definition of agreement", agreement),
        ("Panel", f"{counted(latest['counts']['experts'], 'expert')} with an opinion at the end."),
        ("Responses", f"{'; '.join(responses)}."),
        ("Weighting", "By stated trust and standing in the ranking; none in backing."),
        ("Stopping", stops[facts.seen["decide"] if facts.seen else None]),
    ]
    if facts.held:
        changed = ", ".join(rule_name(name).lower() for name in sorted(facts.changed_rules))
        began, ended = facts.meeting["created_at"], facts.last_event.isoformat()
        items += [
            ("Dates", f"{facts.when(began)} to {facts.when(ended)}."),
            (
                "Changes of protocol",
                f"Rules changed: {changed or 'none'}. The log has every other change.",
            ),
            (
                "Feedback",
                "Between rounds: the group's result, reasons without names, and personal advice.",
            ),
            (
                "Confidentiality",
                "Experts could not see each other's answers. Moderators could, by name.",
            ),
        ]
    yield Terms(items)
    yield Text(
        "Only the organisers can add: why this method was chosen, how experts were selected and "
        "who they were, how the options were drawn up and piloted, any registration or incentives, "
        "funding and conflicts of interest, the limitations, and any outside validation.",
        "aside",
    )


def _checking(facts: Facts) -> Iterator[Block]:
    yield Text(
        "This report was made from the record alone, which holds every answer that counted. Anyone "
        "with that file can recompute the results, with no server, by running “lsgdm verify "
        "record.json”. The command also prints the file's SHA-256, which must be the one below."
    )
    experts = "Named, at a moderator's request. Keep this report confidential."
    if not facts.named:
        experts = "Under pseudonyms. Their answers are confidential."
    yield Terms(
        [
            ("SHA-256", facts.fingerprint),
            (
                "Versions",
                f"Record {facts.record['version']}, method {facts.record['method_version']}",
            ),
            ("Experts", experts),
        ]
    )
    if notes := list(facts.notes()):
        yield Heading("Notes on the computation")
        yield Points(notes)


def _log(facts: Facts) -> Iterator[Block]:
    seen: Counter[str] = Counter()
    rows, day = [], None
    for entry in facts.record["log"]:
        seen[entry["event"]] += "seat" in entry["detail"]
        if seen[entry["event"]] > _SEAT_ENTRIES:
            continue
        moment = facts.local(entry["at"])
        date = f"{moment.day} {moment:%b %Y, %Z}"
        rows.append([date * (date != day), f"{moment:%H:%M:%S}", facts.sentence(entry)])
        day = date
    if rows:
        title = f"Times are in the zone {facts.meeting['time_zone']}"
        yield Table(title, ["Date", "Time", "Event"], rows)
        yield from left_out(
            len(facts.record["log"]) - len(rows), "entries about single seats", "Log"
        )
