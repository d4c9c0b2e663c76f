"""The sheets of a question that rates each item. Scripts read them, so they are not translated."""

from itertools import zip_longest
from typing import Any

from decisions.charts.figure import Json
from decisions.reports.document import Table
from decisions.reports.facts import Facts, GivenAnswer
from decisions.reports.kinds.rate.items import Items

_FIGURES = "verdict", "quorate", "median", "low", "high", "ipr", "ipras", "cannot_judge"
_STABILITY = "compared", "changed", "shift", "stable"


def _columns(facts: Facts) -> list[str]:
    lowest, highest = (facts.latest["settings"] if facts.latest else facts.starting_rules)["scale"]
    counts = (f"rated {point}" for point in range(lowest, highest + 1))
    return [*_FIGURES, "first quartile", "third quartile", *counts]


def _cells(item: Json) -> list[Any]:
    if "withheld" in item:
        item = item | {"cannot_judge": None, "counts": [None] * len(item["counts"])}
    return [*map(item.get, _FIGURES), *(item["quartiles"] or (None, None)), *item["counts"]]


def results(facts: Facts) -> list[Table]:
    items, whole = facts.part(Items), []
    grouped: list[list[Any]] = []
    for result in facts.rounds:
        for name in result["alternatives"]:
            item, which = result["items"][name], [name, items.numbers[name], result["round"]]
            moved = map((item["stability"] or {}).get, _STABILITY)
            whole.append([*which, item["asked"], item["answered"], *_cells(item), *moved])
            grouped += (
                [*which, g, *_cells(each)] for g, each in items.groups(result, name).items()
            )
    listed = [
        [
            name,
            items.numbers[name],
            *map(option.get, ("section", "description", "replaces", "withdrawn")),
        ]
        for name, option in items.options.items()
    ]
    which, figures = ["item", "number", "round"], _columns(facts)
    return [
        Table("Items", ["item", "number", "section", "note", "replaces", "withdrawn"], listed),
        Table("Items by round", [*which, "asked", "answered", *figures, *_STABILITY], whole),
        Table("Items by group", [*which, "group", *figures], grouped),
    ]


def _by_column(facts: Facts) -> list[Table]:
    """One rating a cell, with each column in its own order, so that a row is nobody's."""
    names, rows = list(facts.part(Items).options), list[list[Any]]()
    for result in facts.rounds:
        columns = []
        for name in names:
            item = result["items"].get(name, {"counts": [], "cannot_judge": 0})
            counts = enumerate(item["counts"], result["settings"]["scale"][0])
            given = [point for point, count in counts for _rater in range(count)]
            columns.append(given + ["cannot judge"] * item["cannot_judge"])
        rows += ([result["round"], *cells] for cells in zip_longest(*columns))
    counted = (each for each in facts.answers() if each.counted)
    comments = [[each.round, s.option, s.text] for each in counted for s in each.reasons]
    return [
        Table("Sorted ratings", ["round", *names], rows),
        Table("Comments", ["round", "item", "comment"], comments),
    ]


def set_aside(facts: Facts) -> list[Table]:
    rows = []
    for each in (each for each in facts.answers() if each.set_aside):
        ratings, comments = _ratings(each), {said.option: said.text for said in each.reasons}
        rows += [
            [facts.name_of(each.seat), each.round, item, ratings.get(item), comments.get(item)]
            for item in ratings | comments
        ]
    columns = ["expert", "round", "item", "rating", "comment"]
    return [Table("Set aside", columns, rows)] if rows else []


def _ratings(given: GivenAnswer) -> dict[Any, Any]:
    ratings = given.answer.get("ratings", {})
    return {name: "cannot judge" if r is None else r for name, r in ratings.items()}


def opinions(facts: Facts) -> list[Table]:
    """One rating a cell: as they were given in each round, and as they stood at the end."""
    if facts.withheld:
        return _by_column(facts)
    names, given = list(facts.part(Items).options), []
    comments: list[list[Any]] = []
    standing: dict[str, Json] = {}
    rounds = {each["round"]: each for each in facts.rounds}
    # An item that was dropped and brought back started afresh.
    since = {name: number for number, each in rounds.items() for name in each["flow"]["new"]}
    for each in facts.answers():
        if not each.counted:
            continue
        ratings, expert = _ratings(each), facts.name_of(each.seat)
        given.append([expert, each.round, *map(ratings.get, names)])
        stands = standing.setdefault(each.seat, {})
        stands.update((name, r) for name, r in ratings.items() if each.round >= since[name])
        comments += (
            [expert, each.round, s.option, stands.get(s.option or ""), s.text] for s in each.reasons
        )
    latest = facts.latest or {"alternatives": [], "clusters": []}
    camps = {seat: camp for camp, seats in enumerate(latest["clusters"], 1) for seat in seats}
    final = [
        [
            facts.name_of(seat),
            facts.seats.get(seat, {}).get("group"),
            camps[seat],
            *map(standing[seat].get, latest["alternatives"]),
        ]
        for seat in facts.in_seat_order(camps)
    ]
    return [
        Table("Ratings", ["expert", "round", *names], given),
        # Headed so that `analyse` does not take the camp for an item.
        Table("Final ratings", ["expert", "group", "camp number", *latest["alternatives"]], final),
        Table("Comments", ["expert", "round", "item", "rating", "comment"], comments),
    ]
