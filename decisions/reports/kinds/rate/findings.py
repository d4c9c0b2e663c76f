"""The full report's sections on the items: what a journal asks of a Delphi."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from decisions.charts.figure import Json, head_count
from decisions.charts.ratings import distributions, verdicts_by_round
from decisions.method.rating.rounds import STABLE_SHIFT
from decisions.method.rating.words import VERDICT_NAMES
from decisions.privacy import too_few
from decisions.reports.document import Block, Table, Text, more_in
from decisions.reports.facts import Facts
from decisions.reports.kinds.rate.decision import VERDICT_LABELS
from decisions.reports.kinds.rate.items import Items
from decisions.words import (
    _,
    exact_figure,
    exact_percent,
    from_the_right,
    listed,
    number,
    percent,
)

# A chart must fit a page. Past the other two limits a report stops being read.
PER_CHART, MOST_CHARTED, MOST_GROUP_ROWS = 16, 96, 1200


def _verdict(item: Json) -> str:
    if not item["quorate"]:
        return _("no quorum") if sum(item["counts"]) or "withheld" in item else _("not rated")
    return str(VERDICT_NAMES[item["verdict"]])


def _columns(settings: Json) -> list[str]:
    lowest, highest = settings["scale"]
    tested = _("IPR / IPRAS") if settings["rule"] == "rand" else _("Low / high")
    counts = _("Counts, %(low)s to %(high)s", low=lowest, high=highest)
    return [counts, _("Cannot judge"), _("Median (quartiles)"), tested, _("Verdict")]


def _cells(item: Json, settings: Json) -> list[Any]:
    middle = tested = None
    if item["median"] is not None:
        median, first, third = map(exact_figure, (item["median"], *item["quartiles"]))
        middle = f"{median} ({first}–{third})"
        marks = settings["share"], settings["against"], 1 / 3
        tested = " / ".join(percent(item[end], *marks) for end in ("low", "high"))
        if settings["rule"] == "rand":
            tested = " / ".join(exact_figure(item[key]) for key in ("ipr", "ipras"))
    counts = _("under 3") if "withheld" in item else " · ".join(map(str, item["counts"]))
    return [counts, item["cannot_judge"] or "", middle, tested, _verdict(item)]


def _asked(result: Json) -> list[str]:
    return [name for name in result["alternatives"] if result["items"][name]["asked"]]


def outcome(facts: Facts) -> Iterator[Block]:
    if not (latest := facts.latest):
        return
    items, settings = facts.part(Items), latest["settings"]
    sections: dict[str, list[str]] = {}
    for name in latest["alternatives"]:
        sections.setdefault(items.section(name), []).append(name)
    last = {name: each["round"] for each in facts.rounds for name in _asked(each)}
    # The verdict comes early, since a phone shows only the first columns.
    columns = [_("Item"), _("Verdict"), _("Round"), _("Rated by"), *_columns(settings)[2:4]]
    yield Text(
        _(
            "Each item as it stood after round %(round)s, with the last round that asked it.",
            round=latest["round"],
        )
    )
    for section, names in sections.items():
        rows = [
            [
                items.label(name),
                _verdict(item),
                last.get(name),
                _("under 3") if "withheld" in item else sum(item["counts"]),
                *_cells(item, settings)[2:4],
            ]
            for name in names
            for item in [latest["items"][name]]
        ]
        yield Table(
            section or (_("Other items") if len(sections) > 1 else _("Items")), columns, rows
        )
    charted = [name for name in latest["alternatives"] if "withheld" not in latest["items"][name]]
    ordered = list(items.by_need(latest, charted).items())
    for start in range(0, min(len(ordered), MOST_CHARTED), PER_CHART):
        part = dict(ordered[start : start + PER_CHART])
        reading = _(
            "%(first)s to %(last)s of %(all)s items, with the divided first.",
            first=start + 1,
            last=start + len(part),
            all=len(ordered),
        )
        yield distributions(_("Ratings"), reading, part, settings)


def by_round(facts: Facts) -> Iterator[Block]:
    items = facts.part(Items)
    if facts.rounds:
        yield Text(
            _(
                "Each table has the items that its round asked. An expert's rating stands until "
                "they change it, so the counts include those who did not answer again. Quartiles "
                "are interpolated linearly."
            ),
            "aside",
        )
    for result in facts.rounds:
        settings = result["settings"]
        rows = [
            [items.numbers[name], item["answered"], *_cells(item, settings)]
            for name in _asked(result)
            for item in [result["items"][name]]
        ]
        title = _("Round %(round)s", round=result["round"])
        columns = [_("Item"), _("Answered"), *_columns(settings)]
        yield Table(title, columns, rows).without_blank_columns()


def by_group(facts: Facts) -> Iterator[Block]:
    items, room, omitted = facts.part(Items), MOST_GROUP_ROWS, 0
    if not any(result["groups"] for result in facts.rounds):
        return
    assert facts.latest
    rows = [
        [name, group["size"], *map(group["verdicts"].get, VERDICT_LABELS)]
        for name, group in facts.latest["groups"].items()
    ]
    columns = [_("Group"), _("Experts"), *map(str, VERDICT_LABELS.values())]
    yield Table(_("The verdicts of each group alone, at the end"), columns, rows)
    for result in facts.rounds:
        settings = result["settings"]
        rows = [
            [items.numbers[name], group, *_cells(item, settings)]
            for name in _asked(result)
            for group, item in items.groups(result, name).items()
        ]
        if shown := rows[:room]:
            title = _("Round %(round)s", round=result["round"])
            columns = [_("Item"), _("Group"), *_columns(settings)]
            yield Table(title, columns, shown).without_blank_columns()
        room, omitted = room - len(shown), omitted + len(rows) - len(shown)
    yield from more_in("Items by group", omitted)
    if not facts.named:
        yield Text(
            _(
                "A group is left out where fewer than three of it rated an item, or where the "
                "ratings of so few could be worked out from it."
            ),
            "aside",
        )


def flow(facts: Facts) -> Iterator[Block]:
    if not facts.rounds:
        return
    items = facts.part(Items)

    def row(result: Json) -> list[Any]:
        moved, asked = result["flow"], _asked(result)
        known = result["played"] > 1
        reworded = [n for n in moved["new"] if known and "replaces" in items.options[n]]
        dropped = [name for name in moved["dropped"] if name not in items.successors]
        verdicts = [result["items"][name]["verdict"] for name in asked]
        return [
            result["round"],
            len(set(moved["new"]).intersection(asked).difference(reworded)),
            len(set(reworded).intersection(asked)),
            len(moved["again"]) + len(moved["reopened"]),
            *map(verdicts.count, VERDICT_LABELS),
            len(dropped),
        ]

    columns = [_("Round"), _("New"), _("Reworded"), _("Asked again")]
    columns += [*map(str, VERDICT_LABELS.values()), _("Dropped")]
    title = _("The items that each round asked, and what came of them")
    yield Table(title, columns, list(map(row, facts.rounds)))
    if len(facts.rounds) > 1:
        yield verdicts_by_round(facts.rounds)
    yield from _changes(facts)


def _changes(facts: Facts) -> Iterator[Block]:
    items, aside = facts.part(Items), [each for each in facts.answers() if each.set_aside]
    ratings = Counter(name for each in aside for name in each.answer.get("ratings", ()))
    comments = Counter(said.option for each in aside for said in each.reasons)
    columns = _("Ratings set aside"), _("Comments set aside")
    reworded, dropped = [], []
    for name in items.options:
        counts = ratings.get(name), comments.get(name)
        if name in items.successors:
            reworded.append([items.label(name), items.label(items.successors[name]), *counts])
        elif any(counts):
            dropped.append([items.label(name), *counts])
    tables = (
        Table(
            _("Wording changes, each rated afresh"), [_("Before"), _("After"), *columns], reworded
        ),
        Table(_("Items dropped during a round"), [_("Item"), *columns], dropped),
    )
    yield from (table.without_blank_columns() for table in tables if table.rows)
    if aside:
        yield Text(
            _(
                "What was given in a round before its item was reworded or dropped counts towards "
                "no result. It is in the workbook's sheet “%(sheet)s”.",
                sheet="Set aside",
            ),
            "aside",
        )
    if facts.anonymous and (reworded or dropped):
        yield Text(
            _("Nothing set aside is shown for an item that fewer than three had rated."), "aside"
        )


def response(facts: Facts) -> Iterator[Block]:
    if not facts.rounds:
        return
    rows = []
    for result in facts.rounds:
        counts = result["counts"]
        before = counts["returned"] + counts["lost"]
        rows.append(
            [
                result["round"],
                result["seats"],
                counts["answered"],
                counts["finished"],
                percent(counts["answered"] / result["seats"]) if result["seats"] else None,
                counts["lost"] if before else None,
                percent(counts["lost"] / before) if before else None,
            ]
        )
    columns = [_("Round"), _("Seats"), _("Answered"), _("Every item"), _("Response rate")]
    columns += [_("Did not return"), _("Attrition")]
    yield Table(_("Response and attrition"), columns, rows).without_blank_columns()
    medians: dict[str, Any] = {}
    arrow = " ← " if from_the_right() else " → "
    rows = []
    for result in facts.rounds:
        for name in result["alternatives"]:
            item = result["items"][name]
            if moved := item["stability"]:
                # An anonymous question's record has no median of so few.
                then = _("under 3") if medians[name] is None else exact_figure(medians[name])
                both = arrow.join((then, exact_figure(item["median"])))
                changed = _(
                    "%(some)s of %(all)s",
                    some=number(moved["changed"]),
                    all=number(moved["compared"]),
                )
                shift = percent(moved["shift"], STABLE_SHIFT)
                rows.append(
                    [
                        facts.part(Items).numbers[name],
                        result["round"],
                        both,
                        changed,
                        shift,
                        moved["stable"],
                    ]
                )
            medians[name] = item["median"]
    if rows:
        columns = [
            _("Item"),
            _("Round"),
            _("Median"),
            _("Changed their rating"),
            _("Shift"),
            _("Stable"),
        ]
        yield Table(_("Stability between rounds"), columns, rows)
        yield Text(
            _(
                "Among those who rated an item again, the shift is the share of ratings by which "
                "their distribution moved. An item is stable when that is under %(limit)s and its "
                "verdict is unchanged. Attrition is of those who answered the round before.",
                limit=exact_percent(STABLE_SHIFT),
            ),
            "aside",
        )


def camps(facts: Facts) -> Iterator[Block]:
    if not (latest := facts.latest):
        return
    sizes = list(map(len, latest["clusters"]))
    shown = [at for at, size in enumerate(sizes) if facts.named or not too_few(size)]
    sides = {1: _("high"), -1: _("low"), 0: ""}
    taken = {name: [each[at] for at in shown] for name, each in latest["dividing"].items()}
    rows = [
        [facts.part(Items).label(name), *map(sides.get, taken[name])]
        for name in latest["alternatives"]
        if {1, -1}.issubset(taken.get(name, ()))
    ]
    if not rows:
        yield Text(
            _("Clustering the experts on their ratings found no opposed camps of three or more.")
        )
        return
    yield Text(
        _(
            "Clustered on their ratings, the experts form camps of %(sizes)s. A camp takes a side "
            "where two thirds of it are at one end of the scale.",
            sizes=listed(number(sizes[at]) for at in shown),
        )
    )
    yield Table(
        _("Where camps are opposed"), [_("Item"), *(head_count(sizes[at]) for at in shown)], rows
    )
