"""A record as tables of unrounded figures. Who trusts whom stays in the record alone."""

import itertools
from collections.abc import Iterator
from typing import Any

import orjson

from decisions.charts.result import places
from decisions.formats.preflib import write_preflib
from decisions.method import words
from decisions.method.analysis import BEHAVIOURS
from decisions.method.errors import InputError
from decisions.method.opinions import scores
from decisions.method.settings import RULES
from decisions.method.verdict import rank
from decisions.reports.brief import afterwards, departure
from decisions.reports.document import Table
from decisions.reports.facts import OTHER_METHOD, Facts
from decisions.reports.findings import CONDUCT

Rows = Iterator[list[Any]]


def tables(facts: Facts) -> list[Table]:
    """The same tables for every record, with no rows where there is nothing to tell."""
    options = facts.latest["alternatives"] if facts.latest else []
    pairs = [f"{a} vs {b}" for a, b in itertools.combinations(options, 2)]
    results = "verdict", "leader", "rival", "backing", "consensus"
    judged = "shortfall index", "drift index", "demotion index", "altruism index", "factor"
    layouts = {
        "Summary": (("item", "value"), _summary),
        "Rounds": (
            ("round", "kind", "status", "opened", "closed", "seats", "answered", *results),
            _rounds,
        ),
        "Ranking": (("round", "place", "option", "score"), _ranking),
        "Pairs": (("round", "a", "b", "preference", "backing"), _pairs),
        "Clusters": (("round", "cluster", "experts", "weight", "consensus"), _clusters),
        "Experts": (("expert", "pseudonym", "simulated", "status", "joined"), _experts),
        "Standing": (
            (
                "expert",
                "round",
                "answered",
                "cluster",
                "weight",
                "standing",
                "consensus",
                *judged,
                "what happened",
            ),
            _standing,
        ),
        "Answers": (
            ("expert", "round", "answer", "reason", "note"),
            _answers,
        ),
        "Opinions": (("expert", *pairs), _opinions),
        "Objections": (("expert", "time", "round", "option", "text"), _objections),
        "Dissent": (("expert", "time", "text"), _dissent),
        "Rules": (
            ("rule", "at the start", *(f"round {each['round']}" for each in facts.rounds)),
            _rules,
        ),
        "Log": (("time", "who", "event", "in words"), _log),
    }
    return [Table(title, columns, list(rows(facts))) for title, (columns, rows) in layouts.items()]


def rankings(facts: Facts) -> bytes:
    """Each expert's latest opinion as a ranking, in PrefLib's format."""
    if not facts.latest:
        raise InputError("No round has a result yet, so there are no rankings.")
    if not facts.results:
        raise InputError(f"The rankings cannot be worked out, because {OTHER_METHOD}.")
    result = facts.results[-1]
    names, everything = result.alternatives, list(range(len(result.alternatives)))
    orders = (
        [[names[i] for i in place] for place in rank(own, everything)]
        for own in scores(result.opinions)
    )
    name, text = write_preflib(facts.meeting["title"], names, orders)
    # The writer says soc where nobody has a tie, but this file is always called a toc.
    text = text.replace(name, "rankings.toc", 1).replace("\n# DATA TYPE: soc", "\n# DATA TYPE: toc")
    return text.encode()


def _summary(facts: Facts) -> Rows:
    meeting = facts.meeting
    yield ["question", meeting["title"]]
    yield ["briefing", meeting["briefing"]]
    yield ["drill", meeting["drill"]]
    if facts.seen:
        yield ["result", words.headline(facts.seen)]
        yield ["result of round", facts.seen["round"]]
    if decision := facts.decision:
        yield ["decision", decision["choice"]]
        yield ["reason", decision["reason"]]
        yield ["decided by", decision["by"]]
        yield ["decided at", facts.timestamp(decision["at"])]
        yield ["against the result", departure(facts)]
    if later := afterwards(facts):
        yield ["after the decision", later]
    if facts.latest and not facts.results:
        yield ["note", f"The table of opinions is empty, because {OTHER_METHOD}."]
    yield ["time zone", meeting["time_zone"]]
    yield ["SHA-256 of the record", facts.fingerprint]


def _rounds(facts: Facts) -> Rows:
    results = {
        each["round"]: [
            *(each[key] for key in ("verdict", "leader", "rival", "backing")),
            each["tested"]["group"],
        ]
        for each in facts.rounds
    }
    for held in facts.meeting["rounds"]:
        times = facts.timestamp(held["opened_at"]), facts.timestamp(held["closed_at"])
        found = results.get(held["number"], [None] * 5)
        yield [
            held["number"],
            held["kind"],
            facts.status(held),
            *times,
            held["seats"],
            held["answered"],
            *found,
        ]


def _ranking(facts: Facts) -> Rows:
    for each in facts.rounds:
        for place, name in places(each["ranking"]):
            yield [each["round"], place, name, each["scores"][name]]


def _pairs(facts: Facts) -> Rows:
    for each in facts.rounds:
        for (i, a), (j, b) in itertools.combinations(enumerate(each["alternatives"]), 2):
            yield [each["round"], a, b, each["collective"][i][j], each["head_to_head"][i][j]]


def _clusters(facts: Facts) -> Rows:
    for each in facts.rounds:
        figures = each["cluster_sizes"], each["cluster_weights"], each["consensus"]["clusters"]
        for number, row in enumerate(zip(*figures, strict=True), 1):
            yield [each["round"], number, *row]


def _experts(facts: Facts) -> Rows:
    for key, seat in facts.seats.items():
        status, joined = facts.seat_status(key), facts.timestamp(seat["joined_at"])
        yield [facts.name_of(key), seat["pseudonym"], seat["simulated"], status, joined]


def _standing(facts: Facts) -> Rows:
    for each in facts.rounds:
        answered = set(each["answered"])
        cluster = {seat: k for k, members in enumerate(each["clusters"], 1) for seat in members}
        for seat in facts.in_seat_order(each["weights"]):
            judged = each["conduct"].get(seat, {})
            yield [
                facts.name_of(seat),
                each["round"],
                seat in answered,
                cluster[seat],
                each["weights"][seat],
                each["standing"][seat],
                each["consensus"]["experts"][seat],
                *map(judged.get, (*BEHAVIOURS, "altruism", "factor")),
                "; ".join(CONDUCT[flag] for flag in each["flags"].get(seat, ())) or None,
            ]


def _answers(facts: Facts) -> Rows:
    for given in facts.answers():
        answer = orjson.dumps(given.answer, option=orjson.OPT_SORT_KEYS).decode()
        notes = {
            "in a voided round": not given.counted,
            "entered by a moderator": given.entered,
            "reason hidden by a moderator": given.hidden,
        }
        note = "; ".join(text for text, applies in notes.items() if applies)
        yield [facts.name_of(given.seat), given.round, answer, given.reason, note or None]


def _opinions(facts: Facts) -> Rows:
    for result in facts.results[-1:]:
        opinions = dict(zip(result.experts, result.opinions.tolist(), strict=True))
        yield from (
            [facts.name_of(seat), *opinions[seat]] for seat in facts.in_seat_order(opinions)
        )


def _objections(facts: Facts) -> Rows:
    for each in facts.meeting["objections"]:
        about = each["round"], each["option"], each["text"]
        yield [facts.name_of(each["seat"]), facts.timestamp(each["at"]), *about]


def _dissent(facts: Facts) -> Rows:
    for each in facts.meeting["dissent"]:
        yield [facts.name_of(each["seat"]), facts.timestamp(each["at"]), each["text"]]


def _rules(facts: Facts) -> Rows:
    in_force = [facts.starting_rules, *(each["settings"] for each in facts.rounds)]
    for name in RULES:
        yield [name, *("none" if rules[name] is None else rules[name] for rules in in_force)]


def _log(facts: Facts) -> Rows:
    for entry in facts.record["log"]:
        yield [facts.timestamp(entry["at"]), entry["who"], entry["event"], facts.sentence(entry)]
