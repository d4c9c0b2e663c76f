"""The roles of a table's columns: as declared, or else as its structure shows.

Each step raises ChoiceNeeded where the table leaves a doubt, with the ways to settle it.
"""

import re
from collections import Counter
from collections.abc import Sequence

from decisions.formats import headings
from decisions.formats.cells import read_number, read_time
from decisions.formats.choices import Candidate, ChoiceNeeded, Choices, runs_text, way
from decisions.formats.layout import DECLARATION, Column, Layout
from decisions.formats.mapping import Mapping, respondents
from decisions.formats.matrices import is_reciprocal
from decisions.formats.questions import (
    Question,
    are_orders,
    find_questions,
    odd_ones,
    pairs_in,
    sample,
    separator,
    strangers,
    wording,
)
from decisions.formats.text import count_words, key, serial
from decisions.method.errors import InputError
from decisions.method.rating.settings import ITEMS
from decisions.words import _, later, listed, shown


def propose(layout: Layout, choices: Choices, mapping: Mapping) -> bool:
    """Fill in all but what the answers mean. Gives whether there is wording around them."""
    if mapping.shape == "matrix":
        return bool(layout.title) or not is_reciprocal(layout, mapping)
    layout.check_headed()
    headed = any(column.heading for column in layout.columns)
    if not headed and any(column.holds == "numbers" for column in layout.columns):
        raise InputError(
            "%(cells)s holds numbers where the headings should be; "
            "begin with a row such as expert, Boats, Medics",
            cells=shown(", ".join(layout.table.rows[layout.header])),
        ).at(layout.table.where(layout.header))
    declare(layout, choices, mapping)
    name_people(layout, choices, mapping)
    _keys(layout, choices, mapping)
    columns = _question(layout, choices, mapping)
    said = _shape(layout, choices, mapping, columns)
    _first_column(layout, choices, mapping, columns)
    if mapping.having("option", "criterion") and not mapping.having("name", "email"):
        mapping.names = ["e1"] * len(layout.rows)
    _summaries(layout, choices, columns)
    _counts(layout, choices, mapping)
    check_repeats(layout, choices, mapping)
    return said or _is_annotated(layout, mapping)


def _is_annotated(layout: Layout, mapping: Mapping) -> bool:
    """By a title, a footnote or a key. A row with no more than a name is someone who was silent."""
    name = min(3, max(map(count_words, layout.columns[0].cells[:200]), default=0))
    unread = free_columns(layout, mapping)
    texts = [*layout.remarks, *(column.heading for column in layout.columns)]
    texts += [cell for column in unread for cell in column.cells[:20] if len(cell) < 60]
    return bool(
        layout.title
        or any(
            count_words(remark) > name or re.search("[:：]", remark) for remark in layout.remarks
        )
        or any(column.holds == "text" and not column.heading for column in unread)
        or any(map(headings.LEGEND.search, texts))
    )


def free_columns(layout: Layout, mapping: Mapping) -> list[Column]:
    return [column for column in layout.columns if column.position not in mapping.roles]


def declare(layout: Layout, choices: Choices, mapping: Mapping) -> None:
    """The roles that the user gave, then those that a heading names outright."""
    named = {
        "name": choices.name_column,
        "group": choices.group_column,
        "count": choices.count_column,
    }
    roles = {**choices.roles, **{n: role for role in named for n in named[role] or ()}}
    if (last := max([*roles, *(choices.columns or ()), 0])) > (width := layout.table.width):
        raise InputError(
            "there is no column %(last)s: the table has %(width)s", last=last, width=width
        )
    mapping.rows, mapping.repeats = layout.rows, choices.repeats
    mapping.is_blank = layout.columns[0].is_blank
    mapping.roles = {n - 1: "answer" if role == "place" else role for n, role in roles.items()}
    for column in free_columns(layout, mapping):
        role = headings.ROLES.get(column.word, "")
        worded = role in ("group", "criterion", "reason") and column.holds != "numbers"
        if column.holds == "addresses":
            role, worded = "email", True
        if role == "round":
            # Where nobody has a second row, "Round" may be an option.
            people = layout.find(headings.PERSON)
            worded = len(column.filled) < 2 or not (people and people.distinct)
        if worded and not mapping.having(role) and named.get(role) is None:
            mapping.roles[column.position] = role


def name_people(layout: Layout, choices: Choices, mapping: Mapping) -> None:
    """By a column whose heading says that it names them."""
    if choices.name_column is not None or mapping.having("name"):
        return
    # An anonymous form gives all one name. Over opinions, "No" or "Member" is an alternative.
    able = [c for c in free_columns(layout, mapping) if c.filled.keys() - {"anonymous"}]
    able = [c for c in able if c.holds != "numbers" or c is layout.columns[0] or c.serial]

    def headed(*kinds: frozenset[str]) -> list[Column]:
        return [column for words in kinds for column in able if column.word in words][:1]

    found, last = headed(headings.NAME, headings.PERSON), headed(headings.LAST_NAME)
    if first := headed(headings.FIRST_NAME):
        # Beside "Vorname", "Name" is the surname, unless it holds the whole name.
        last = last or [c for c in headed(headings.NAME) if first[0].cells[0] not in c.cells[0]]
    if last or not found:
        found = first or headed(headings.NAME)
    mapping.roles |= {column.position: "surname" for column in last}
    varied = [column for column in able if len(column.filled) * 2 > len(column.cells)]
    found = found or [c for c in varied if headings.SAYS_NAME.search(c.heading)][:1]
    if not found and not mapping.having("name", "email"):
        found = [c for c in headed(headings.ID) if c.distinct or c is layout.columns[0]]
    mapping.roles |= {column.position: "name" for column in found}


def _roles_way(label: str, choices: Choices, roles: dict[Column, str]) -> Candidate:
    every = {**choices.roles, **{column.position + 1: role for column, role in roles.items()}}
    return way(label, roles=",".join(f"{n}={role}" for n, role in every.items()))


def _keys(layout: Layout, choices: Choices, mapping: Mapping) -> None:
    """Columns that say what their row judges, where an expert has several rows."""
    free = free_columns(layout, mapping)
    numeric = [
        c for c in free if c.word in headings.VALUE or (c.holds == "numbers" and not c.serial)
    ]
    texts = [c for c in free if c.holds == "text" and c not in numeric]
    a, b, option, value = (
        next((column for column in (*texts, *free) if column.word in words), None)
        for words in (headings.FIRST, headings.SECOND, headings.ALTERNATIVE, headings.VALUE)
    )
    if mapping.having("option") or not (numeric or option):
        return
    if a and b and value and (a in texts or value.word in ("preference", "ratio")):
        mapping.roles |= {a.position: "option", b.position: "other"}
        return
    if option and (option in texts or value or option is layout.columns[0]):
        mapping.roles[option.position] = "option"
        return
    names = (c for c in layout.columns if mapping.roles.get(c.position) == "name")
    who = next(names, layout.columns[0])
    texts = [c for c in texts if c is not who and "" not in c.counts]
    explained = choices.repeats or mapping.having("criterion", "round")
    if who.distinct or who.holds == "dates" or explained:
        return
    if who not in strangers([who, *texts]) or any(headings.place(c.label) for c in texts):
        return
    if len(layout.columns) == 4 and len(texts) == 2 and not strangers(texts):
        mapping.roles |= {texts[0].position: "option", texts[1].position: "other"}
        return
    for column in () if layout.is_survey else texts:
        crossed = len(set(zip(who.cells, column.cells, strict=True))) == len(layout.rows)
        if crossed and len(who.filled) * len(column.filled) < 1.5 * len(layout.rows):
            ways = [
                _roles_way(_("it names options"), choices, {who: "name", column: "option"}),
                _roles_way(_("it names criteria"), choices, {who: "name", column: "criterion"}),
                _roles_way(_("it names rounds"), choices, {who: "name", column: "round"}),
                way(_("each row is an expert"), name_column="none", repeats="all"),
            ]
            asks = later("each expert has several rows: what is column %(name)s?", name=column.name)
            raise ChoiceNeeded(asks, "roles", ways)


def question_way(columns: Question, label: str = "") -> Candidate:
    text, labels, _said = wording(columns)
    items = listed([label[:30] for label in labels], most=6)
    text = _("%(question)s: %(labels)s", question=text[:60], labels=items) if text else items
    return way(label or text, columns=runs_text(column.position + 1 for column in columns))


def questions_in(layout: Layout, mapping: Mapping) -> list[Question]:
    """Whichever of them is being read."""
    others = headings.SUMMARY | (headings.SURVEY_RECORD if layout.is_survey else frozenset())
    taken = {at for at, role in mapping.roles.items() if role not in ("answer", "unused")}
    free = [c for c in layout.columns if c.position not in taken and not layout.is_hidden(c)]
    free = [column for column in free if column.heading and column.word not in others]
    numeric = [column for column in free if column.holds == "numbers"]
    values = [[c] for c in free if c.word in headings.VALUE or [c] == numeric]
    if mapping.having("option") and values:
        return values
    first = layout.columns[0]
    if first.holds == "text" and first.distinct and first in strangers(free):
        answers = headings.place(first.label) or separator(first)[0] or pairs_in([first.label])
        free = free if first.question or answers else free[1:]
    return find_questions(free, layout.is_survey)


def _question(layout: Layout, choices: Choices, mapping: Mapping) -> Question:
    free = free_columns(layout, mapping)
    if declared := [c for c in layout.columns if mapping.roles.get(c.position) == "answer"]:
        return declared
    if free and not any(column.heading for column in free):
        return [column for column in free if column not in strangers(free)] or free
    if chosen := [column for column in free if column.position + 1 in (choices.columns or ())]:
        # A range may take in a question's free text.
        kept = [
            c for c in chosen if c.holds == "numbers" or not headings.FREE_TEXT.search(c.heading)
        ]
        return kept or chosen
    found = [
        q for q in questions_in(layout, mapping) if set(q) <= set(free) and not choices.columns
    ]
    where = layout.table.where(layout.header)
    if not found and layout.find(headings.FROM) and layout.find(headings.TO):
        raise InputError("these are the headings of trust, not of opinions").at(where)
    if not found:
        raise InputError(
            "no rankings, scores or pairs stand under %(headings)s; give a column for each "
            "alternative or each pair (A vs B), or say which columns hold the answers",
            headings=[shown(column.heading) for column in free or layout.columns],
        ).at(where)
    ways, every = list(map(question_way, found)), [c for question in found for c in question]
    if len(found) > 1:
        if len({tuple(column.label for column in question) for question in found}) == 1:
            ways.append(question_way(every, _("all of them, as criteria")))
        elif all(
            c.holds == "numbers" and "[" not in c.heading and c.label != c.heading for c in every
        ):
            ways.append(question_way(every, _("all of them, as one question")))
        asks = later("there are %(count)s questions: which one?", count=len(found))
        raise ChoiceNeeded(asks, "columns", ways)
    declared_whole = DECLARATION.search(layout.title)
    if 2 < len(every) <= ITEMS and not declared_whole and (odd := odd_ones(every)):
        rests = [[column for column in every if column not in each] for each in odd]
        mapping.roles |= {column.position: "answer" for column in rests[0]}
        asks = later("are there opinions in column %(columns)s?", columns=[c.name for c in odd[0]])
        raise ChoiceNeeded(asks, "columns", [*map(question_way, rests), *ways])
    return every


def _shape(layout: Layout, choices: Choices, mapping: Mapping, columns: Question) -> bool:
    """What each column is about. Gives whether there is wording around the answers."""
    mapping.question, labels, said = wording(columns)
    titles = [column.heading for column in columns]
    if DECLARATION.search(layout.title):
        mapping.question, labels = "", titles
    mapping.roles |= {column.position: "answer" for column in columns}
    about: Sequence[tuple[str, ...]] = [(label,) for label in labels]
    stems = {column.question for column in columns}

    if mapping.having("option") and len(columns) == 1:
        mapping.shape, about = "long pairs" if mapping.having("other") else "long", [()]
        said = columns[0].word not in headings.VALUE and mapping.shape == "long"
    elif mapping.having("option"):
        mapping.shape = "option rows" if mapping.having("name", "email") else "expert columns"
        if set(labels) == set(mapping.cells(layout.table, "option")):
            mapping.shape = "matrix"
    elif mapping.having("criterion"):
        mapping.shape = "criterion rows"
    elif pairs := pairs_in(labels) or pairs_in(titles):
        mapping.shape, about, said = "pairs", pairs, bool(mapping.question and pairs_in(labels))
    elif len(columns) == 1 and choices.values != "ratings":
        mapping.shape, mapping.question, about = "order", titles[0], [()]
    elif len({column.label for column in columns}) * len(stems) == len(columns) > len(stems) > 1:
        mapping.shape, about = "criteria", [(column.question, column.label) for column in columns]
    elif _are_places(choices, columns):
        columns.sort(key=lambda column: headings.place(column.label) or 0)
        mapping.shape, about = "places", [()] * len(columns)
    mapping.about = {column.position: each for column, each in zip(columns, about, strict=True)}
    seen: dict[tuple[str, ...], int] = {}
    for at, each in mapping.about.items():
        if mapping.shape == "pairs" and not len(each) == len(set(map(key, each)) - {""}) == 2:
            problem = later("%(cell)s should name two alternatives, as in A vs B")
            raise layout.table.error(layout.header, at, problem)
        if each and seen.setdefault(tuple(map(key, each)), at) != at:
            problem = later("%(cell)s is the heading of an earlier column too")
            raise layout.table.error(layout.header, at, problem)
    return said


def _are_places(choices: Choices, columns: Question) -> bool:
    """Whether the cells name options, from the first place to the last."""
    if "place" in choices.roles.values() or choices.words:
        return not choices.words
    headed = all(headings.place(column.label) or not column.heading for column in columns)
    if all(column.holds != "numbers" for column in columns):
        return headed or choices.values == "ranks"
    if headed and not choices.scale and not choices.roles:
        ways = [
            _roles_way(_("the numbers name options"), choices, dict.fromkeys(columns, "place")),
            _roles_way(_("the headings name options"), choices, dict.fromkeys(columns, "answer")),
        ]
        raise ChoiceNeeded(later("are the columns places in an order, or options?"), "roles", ways)
    return False


def _first_column(layout: Layout, choices: Choices, mapping: Mapping, columns: Question) -> None:
    """Under a heading that we do not know, it names the experts, or else the options."""
    first = layout.columns[0]
    if choices.name_column is not None or mapping.having("name", "email") or first.holds == "dates":
        return
    numbering = first.serial and not headings.COUNT.search(first.heading)
    labels = numbering or not (first.holds == "numbers" and first.heading)
    keyed = mapping.having("option", "criterion", "round")
    if first.position in mapping.roles or not (keyed or (labels and first.distinct)):
        return
    mapping.roles[first.position] = "name"
    if mapping.shape != "alternatives" or first.holds != "text" or len(first.cells) < 2:
        return
    down = are_orders((column.cells[:300] for column in columns), first.is_blank)
    people = {re.sub(r"\d+$", "", c.word) for c in columns} <= headings.PERSON | {"e", "dm"}
    if people or (down and not are_orders(sample(columns), first.is_blank)):
        ways = [_roles_way(_("a column for each expert"), choices, {first: "option"})]
        ways.append(way(_("a row for each expert"), name_column=first.position + 1))
        raise ChoiceNeeded(later("are the experts in the rows or in the columns?"), "roles", ways)


def _summaries(layout: Layout, choices: Choices, columns: Question) -> None:
    """Last rows that may be statistics of those above, whatever they are called."""
    numeric = [column for column in columns if column.holds == "numbers"]
    if choices.rows or len(numeric) < 2:
        return
    sums = {
        c: sum(n.value * k for cell, k in c.filled.items() if (n := read_number(cell)))
        for c in numeric
    }
    counts = {column: sum(column.filled.values()) for column in numeric}
    first, names = 0, layout.columns[0]
    for at in range(len(layout.rows) - 1, max(1, len(layout.rows) - 9), -1):
        given = [column for column in numeric if column.cells[at] in column.filled]
        cells = {c: number.value for c in given if (number := read_number(c.cells[at]))}
        for column, value in cells.items():
            sums[column] -= value
            counts[column] -= 1
        mean = all(abs(v - sums[c] / max(counts[c], 1)) < 0.051 for c, v in cells.items())
        total = all(value == sums[column] for column, value in cells.items())
        novel = any(column.filled[column.cells[at]] == 1 for column in cells)
        above = headings.word(layout.table.rows[layout.rows[at] - 1][names.position])
        called = headings.word(names.cells[at]) in headings.MAYBE_SUMMARY
        if ((mean or total) and novel) or above in headings.SUMMARY or called:
            first = at
    if first:
        rows = [layout.table.numbers[row] for row in layout.rows]
        ways = [
            way(_("without them"), rows=runs_text(rows[:first])),
            way(_("with them"), rows=runs_text(rows)),
        ]
        asks = later(
            "are there answers in row %(rows)s, or statistics?", rows=runs_text(rows[first:])
        )
        raise ChoiceNeeded(asks, "rows", ways)


def _counts(layout: Layout, choices: Choices, mapping: Mapping) -> None:
    """A column of whole numbers beside the answers may say how many gave each."""
    if choices.count_column is not None or mapping.having("count", "option", "criterion"):
        return
    named = mapping.having("name", "email")
    explained = layout.is_survey or (choices.columns and named)
    others = headings.ID | headings.SUMMARY if named else headings.ID
    free = [c for c in free_columns(layout, mapping) if not (c.question or c.word in others)]
    whole = [c for c in free if c.filled and all(map(str.isdecimal, c.filled))]
    unexplained = [c for c in whole if not (explained or c.serial or layout.is_hidden(c))]
    if found := [c for c in whole if headings.COUNT.search(c.heading) or c in unexplained][:3]:
        ways = [
            way(_("column %(column)s counts ballots", column=c.name), count_column=c.position + 1)
            for c in found
        ]
        ways.append(way(_("each row is one ballot"), count_column="none"))
        asks = later("does column %(column)s count ballots?", column=found[0].name)
        raise ChoiceNeeded(asks, "count_column", ways)


def check_repeats(layout: Layout, choices: Choices, mapping: Mapping) -> None:
    dates = next((c for c in free_columns(layout, mapping) if c.holds == "dates"), None)
    if dates and mapping.repeats in ("first", "last"):
        _time_rows(layout, choices, mapping, dates)
    if mapping.repeats or mapping.having("option", "criterion"):
        return
    names = map(key, map(serial, mapping.cells(layout.table, "name")))
    if len(set(names)) == len(mapping.rows) and not mapping.having("email"):
        return
    rows = Counter(respondents(layout.table, mapping))
    if again := [shown(name) for (_round, name), count in rows.items() if count > 1]:
        last = _("keep each one's latest answer") if dates else _("keep each one's last row")
        first = _("keep each one's earliest answer") if dates else _("keep each one's first row")
        ways = [
            way(last, repeats="last"),
            way(first, repeats="first"),
            way(_("they are different people"), repeats="all"),
        ]
        asks = later("there is more than one row for %(names)s: which counts?", names=again)
        raise ChoiceNeeded(asks, "repeats", ways)


def _time_rows(layout: Layout, choices: Choices, mapping: Mapping, dates: Column) -> None:
    """4/5/2026 is either of two days, which matters only if it reorders someone's own rows."""
    who, orders = respondents(layout.table, mapping), []
    for day_first in True, False:
        times = [read_time(cell, day_first=day_first) for cell in dates.cells]
        if None not in times:
            orders.append(sorted(range(len(who)), key=lambda at: (who[at], times[at])))
    if not orders or orders[0] != orders[-1]:
        asks = later(
            "in column %(name)s, does the day or the month come first? Write dates as 2030-01-31.",
            name=dates.name,
        )
        by_rows = _roles_way(_("go by the order of the rows"), choices, {dates: "unused"})
        raise ChoiceNeeded(asks, "roles", [by_rows])
    mapping.turns = dict(zip(orders[0], range(len(who)), strict=True))
