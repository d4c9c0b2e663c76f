"""A record as tables of unrounded figures. Who trusts whom stays in the record alone.

Scripts read them, so only whole sentences are in the reader's language: never a title, a column's
name or a code.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import orjson

from decisions.method.errors import InputError
from decisions.reports.document import Rows, Table
from decisions.reports.facts import Facts, Minutes
from decisions.reports.kinds import part_of
from decisions.reports.standing import afterwards, confidentiality, departure

_STANCES = "for", "against"
# The position of a question, or None for the whole meeting, and rows that are about it.
Piece = tuple[int | None, Table]


def tables(minutes: Minutes) -> list[Table]:
    """With several questions, a last column says which one a row is about."""
    pieces: dict[str, list[Piece]] = {}
    for position, table in _pieces(minutes):
        pieces.setdefault(table.title, []).append((position, table))
    return [_joined(each, minutes.several) for each in pieces.values()]


def _joined(pieces: Sequence[Piece], several: bool) -> Table:
    first = pieces[0][1]
    if not several or all(position is None for position, _table in pieces):
        return replace(first, rows=[row for _position, table in pieces for row in table.rows])
    columns = list(dict.fromkeys(name for _position, table in pieces for name in table.columns))
    rows = [
        [*map(dict(zip(table.columns, row, strict=True)).get, columns), position]
        for position, table in pieces
        for row in table.rows
    ]
    return Table(first.title, [*columns, "question"], rows)


def _pieces(minutes: Minutes) -> Iterator[Piece]:
    summary, logged = ("item", "value"), ("time", "who", "event", "in words")
    questions, meeting = minutes.questions, minutes.meeting
    for facts in questions:
        yield facts.position, Table("Summary", summary, [["question", facts.meeting["title"]]])
        if facts is questions[0]:
            yield None, Table("Summary", summary, [[f, meeting[f]] for f in ("briefing", "drill")])
        yield facts.position, Table("Summary", summary, list(_summary(facts)))
    closing = [["time zone", meeting["time_zone"]], ["SHA-256 of the record", minutes.fingerprint]]
    yield None, Table("Summary", summary, closing)
    if minutes.several:
        agenda = "question", "number", "title", "kind", "status", "rounds"
        yield None, Table("Agenda", agenda, list(map(_agenda_row, questions)))
    for facts in questions:
        yield from _of_question(facts)
    for about in *questions, None:
        added = [[minutes.timestamp(a["at"]), a["by"], a["text"]] for a in minutes.addenda(about)]
        if added:
            yield about.position if about else None, Table("Addenda", ("time", "by", "text"), added)
    yield None, Table("Log", logged, [])
    for entry in minutes.log:
        row = [
            minutes.timestamp(entry["at"]),
            entry["who"],
            entry["event"],
            minutes.sentence(entry),
        ]
        yield entry.get("position"), Table("Log", logged, [row])


def _of_question(facts: Facts) -> Iterator[Piece]:
    def table(title: str, columns: Sequence[str], rows: Callable[[Facts], Rows]) -> Piece:
        return facts.position, Table(title, columns, list(rows(facts)))

    def own(made: Sequence[Table]) -> Iterator[Piece]:
        for each in made:
            if each.title not in part.wide_tables:
                yield facts.position, each
            elif facts.position == 1:
                yield None, each
            elif each.rows:
                yield None, replace(each, title=f"{each.title} {facts.position}")

    part = part_of(facts)
    held = "round", "kind", "status", "opened", "closed", "seats", "answered"
    each_round = (f"round {each['round']}" for each in facts.rounds)
    yield table("Rounds", (*held, *part.result_columns), _rounds)
    yield from own(part.result_tables())
    if facts.position == 1:
        yield None, _experts(facts.minutes)
    yield from own(part.expert_tables())
    yield table("Answers", ("expert", "round", "answer", "reason", "note", *_STANCES), _answers)
    yield from own(part.opinion_tables())
    raised = "expert", "time", "round", "option", "text"
    yield table("Objections", (*raised, "response", "responded by", "responded at"), _objections)
    yield table("Dissent", ("expert", "time", "text"), _dissent)
    yield table("Rules", ("rule", "at the start", *each_round), _rules)
    if (facts.decision or {}).get("actions"):
        yield table("Actions", ("what", "owner", "time"), _actions)
    if facts.meeting.get("suggestions"):
        yield table("Suggestions", ("expert", "time", "text", "status", "option"), _suggestions)


def rankings(minutes: Minutes) -> bytes:
    """A PrefLib file holds one question: the last that has rankings."""
    for facts in reversed(minutes.questions):
        if file := part_of(facts).rankings():
            return file
    raise InputError("No round of choosing has a result yet, so there are no rankings.")


def _agenda_row(facts: Facts) -> list[Any]:
    status = "decided" if facts.decision else "skipped" if facts.skipped else "not decided"
    kind = facts.record["question"]["kind"]
    return [facts.position, facts.number, facts.meeting["title"], kind, status, len(facts.rounds)]


def _summary(facts: Facts) -> Rows:
    part = part_of(facts)
    if facts.seen:
        yield ["result", part.headline(facts.seen, set_off=False)]
        yield ["result of round", facts.seen["round"]]
    if decision := facts.decision:
        yield ["decision", "\n".join(facts.chosen)]
        yield ["reason", decision["reason"]]
        yield ["decided by", decision["by"]]
        yield ["decided at", facts.timestamp(decision["at"])]
        yield ["against the result", str(departure(facts))]
        yield from [["review", decision["review"]]] if decision.get("review") else ()
    if later := afterwards(facts):
        yield ["after the decision", later]
    if facts.anonymous:
        yield ["anonymous", confidentiality(facts)]
    yield from (["note", note] for note in part.table_notes())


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


def _experts(minutes: Minutes) -> Table:
    rows = [
        [
            minutes.name_of(key),
            seat["pseudonym"],
            seat["simulated"],
            minutes.seat_status(key),
            minutes.timestamp(seat["joined_at"]),
            seat.get("group"),
        ]
        for key, seat in minutes.seats.items()
    ]
    return Table("Experts", ("expert", "pseudonym", "simulated", "status", "joined", "group"), rows)


def _answers(facts: Facts) -> Rows:
    place = part_of(facts).placer()
    for given in facts.answers():
        answer = orjson.dumps(given.answer, option=orjson.OPT_SORT_KEYS).decode()
        notes = {
            "in a voided round": not (given.counted or given.set_aside),
            "set aside: an option in it was withdrawn or reworded": given.set_aside,
            "entered by a moderator": given.entered,
            "reason hidden by a moderator": given.hidden,
        }
        note = "; ".join(text for text, applies in notes.items() if applies)
        said = "\n".join(each.text for each in given.reasons) or None
        placed = [place(given, each) if given.counted else each for each in given.reasons]
        about = ("\n".join(s.option or "" for s in placed if s.stance == side) for side in _STANCES)
        shown = (given.seat or given.answer) and answer
        row = [facts.name_of(given.seat), given.round, shown, said, note, *about]
        yield [cell or None for cell in row]


def _objections(facts: Facts) -> Rows:
    for each in facts.meeting["objections"]:
        about = each["round"], each["option"], each["text"]
        reply = each.get("response", {})
        replied = reply.get("text"), reply.get("by"), facts.timestamp(reply.get("at"))
        yield [facts.name_of(each["seat"]), facts.timestamp(each["at"]), *about, *replied]


def _dissent(facts: Facts) -> Rows:
    for each in facts.meeting["dissent"]:
        yield [facts.name_of(each["seat"]), facts.timestamp(each["at"]), each["text"]]


def _rules(facts: Facts) -> Rows:
    def cell(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return orjson.dumps(value).decode()
        return "none" if value is None else value

    in_force = [facts.starting_rules, *(each["settings"] for each in facts.rounds)]
    for name in part_of(facts).rules():
        yield [name, *(cell(rules.get(name)) for rules in in_force)]


def _actions(facts: Facts) -> Rows:
    for each in facts.meeting["decision"]["actions"]:
        yield [each["what"], each["owner"], each["time"]]


def _suggestions(facts: Facts) -> Rows:
    for each in facts.meeting["suggestions"]:
        who = facts.name_of(each["seat"]) if "seat" in each else None
        yield [who, facts.timestamp(each["at"]), each.get("text"), each["status"], each["option"]]
