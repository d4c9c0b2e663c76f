"""A record as tables of unrounded figures. Who trusts whom stays in the record alone.

Scripts read them, so only whole sentences are in the reader's language: never a title, a column's
name or a code.
"""

from collections.abc import Callable, Sequence

import orjson

from decisions.reports.brief import afterwards, departure
from decisions.reports.document import Rows, Table
from decisions.reports.facts import Facts
from decisions.reports.kinds import part_of


def tables(facts: Facts) -> list[Table]:
    """The same tables for every record of a kind, with no rows where there is nothing to tell."""

    def table(title: str, columns: Sequence[str], rows: Callable[[Facts], Rows]) -> Table:
        return Table(title, columns, list(rows(facts)))

    part = part_of(facts)
    held = "round", "kind", "status", "opened", "closed", "seats", "answered"
    each_round = (f"round {each['round']}" for each in facts.rounds)
    return [
        table("Summary", ("item", "value"), _summary),
        table("Rounds", (*held, *part.result_columns), _rounds),
        *part.result_tables(),
        table("Experts", ("expert", "pseudonym", "simulated", "status", "joined"), _experts),
        *part.expert_tables(),
        table("Answers", ("expert", "round", "answer", "reason", "note"), _answers),
        *part.opinion_tables(),
        table("Objections", ("expert", "time", "round", "option", "text"), _objections),
        table("Dissent", ("expert", "time", "text"), _dissent),
        table("Rules", ("rule", "at the start", *each_round), _rules),
        table("Log", ("time", "who", "event", "in words"), _log),
    ]


def rankings(facts: Facts) -> bytes:
    return part_of(facts).rankings()


def _summary(facts: Facts) -> Rows:
    meeting, part = facts.meeting, part_of(facts)
    yield ["question", meeting["title"]]
    yield ["briefing", meeting["briefing"]]
    yield ["drill", meeting["drill"]]
    if facts.seen:
        yield ["result", part.headline(facts.seen, set_off=False)]
        yield ["result of round", facts.seen["round"]]
    if decision := facts.decision:
        yield ["decision", decision["choice"]]
        yield ["reason", decision["reason"]]
        yield ["decided by", decision["by"]]
        yield ["decided at", facts.timestamp(decision["at"])]
        yield ["against the result", departure(facts)]
    if later := afterwards(facts):
        yield ["after the decision", later]
    yield from (["note", note] for note in part.table_notes())
    yield ["time zone", meeting["time_zone"]]
    yield ["SHA-256 of the record", facts.fingerprint]


def _rounds(facts: Facts) -> Rows:
    part = part_of(facts)
    results = {each["round"]: part.result_cells(each) for each in facts.rounds}
    for held in facts.meeting["rounds"]:
        times = facts.timestamp(held["opened_at"]), facts.timestamp(held["closed_at"])
        found = results.get(held["number"], [None] * len(part.result_columns))
        yield [
            held["number"],
            held["kind"],
            facts.status(held),
            *times,
            held["seats"],
            held["answered"],
            *found,
        ]


def _experts(facts: Facts) -> Rows:
    for key, seat in facts.seats.items():
        status, joined = facts.seat_status(key), facts.timestamp(seat["joined_at"])
        yield [facts.name_of(key), seat["pseudonym"], seat["simulated"], status, joined]


def _answers(facts: Facts) -> Rows:
    for given in facts.answers():
        answer = orjson.dumps(given.answer, option=orjson.OPT_SORT_KEYS).decode()
        notes = {
            "in a voided round": not given.counted,
            "entered by a moderator": given.entered,
            "reason hidden by a moderator": given.hidden,
        }
        note = "; ".join(text for text, applies in notes.items() if applies)
        said = "\n".join(each.text for each in given.reasons) or None
        yield [facts.name_of(given.seat), given.round, answer, said, note or None]


def _objections(facts: Facts) -> Rows:
    for each in facts.meeting["objections"]:
        about = each["round"], each["option"], each["text"]
        yield [facts.name_of(each["seat"]), facts.timestamp(each["at"]), *about]


def _dissent(facts: Facts) -> Rows:
    for each in facts.meeting["dissent"]:
        yield [facts.name_of(each["seat"]), facts.timestamp(each["at"]), each["text"]]


def _rules(facts: Facts) -> Rows:
    in_force = [facts.starting_rules, *(each["settings"] for each in facts.rounds)]
    for name in part_of(facts).rules:
        yield [name, *("none" if rules[name] is None else rules[name] for rules in in_force)]


def _log(facts: Facts) -> Rows:
    for entry in facts.record["log"]:
        yield [facts.timestamp(entry["at"]), entry["who"], entry["event"], facts.sentence(entry)]
