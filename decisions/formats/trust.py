"""Trust from a list, from a matrix or a form's grid whose rows give it, or from nominations."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from decisions.formats import headings
from decisions.formats.asking import Draft, Reader
from decisions.formats.cells import read_number
from decisions.formats.choices import NO_CHOICES, ChoiceNeeded, Choices, Scale, way
from decisions.formats.json_text import read_json
from decisions.formats.layout import Column, Layout, find_header, lay_out
from decisions.formats.mapping import Mapping, Names, Who, gathered, judgements, split_at
from decisions.formats.meaning import settle_meaning
from decisions.formats.panel_file import trust_from_json
from decisions.formats.proposal import check_repeats, declare, free_columns, name_people
from decisions.formats.questions import wording
from decisions.formats.read import Reading, is_json
from decisions.formats.tables import Table, read_tables
from decisions.formats.text import check_count, key, serial
from decisions.method import limits
from decisions.method.errors import InputError, place
from decisions.method.panel import Panel, Statement
from decisions.words import _, later, listed, shown

_SHARED = ("trust_", "blank", "keep", "repeats", "encoding")
_SHAPES = {
    "long": later("a list"),
    "alternatives": later("a matrix"),
    "places": later("nominations"),
}


@dataclass(frozen=True)
class TrustReading:
    statements: tuple[Statement, ...]
    shape: str
    """In words, such as "a list"."""
    scale: Scale = (0, 1)
    notes: tuple[str, ...] = ()
    draft: Draft = field(default_factory=Draft)


def read_trust(
    data: bytes | str,
    filename: str = "",
    choices: Choices = NO_CHOICES,
    known: Iterable[tuple[str, str]] = (),
) -> TrustReading:
    """`known` pairs a name or an email, in any letter case, with the expert that it stands for."""
    with place(filename):
        if is_json(data, filename):
            value = read_json(data)
            entries = value.get("trust") if isinstance(value, dict) else value
            return TrustReading(trust_from_json(entries), _("a list"))
        sheet = choices.trust_sheet or choices.sheet
        own = replace(choices, scale=choices.trust_scale, sheet=sheet, words=choices.trust_words)
        reader = Reader(read_tables(data, choices.encoding), partial(_read, dict(known)))
        try:
            return reader.settle(own)
        except ChoiceNeeded as doubt:
            names = {name: f"trust_{name}" for name in ("scale", "sheet", "words")}
            doubt.choice = names.get(doubt.choice, doubt.choice)
            doubt.candidates = tuple(
                replace(c, choices={names.get(k, k): v for k, v in c.choices.items()})
                for c in doubt.candidates
            )
            raise


def with_trust(reading: Reading, data: bytes | str, filename: str, choices: Choices) -> Panel:
    """The panel with a file's trust in force in every round."""
    known = [(name, name) for name in reading.experts]
    known += [(email, name) for name, email in reading.emails.items()]
    # What was said of the opinions' rows and columns is not about this file.
    shared = {name: value for name, value in vars(choices).items() if name.startswith(_SHARED)}
    trust = read_trust(data, filename, Choices(**shared), known)
    panel = reading.panel
    notes = (*panel.notes, *trust.notes)
    if any(given.trust for given in panel.rounds):
        notes += (_("The file of trust replaces the panel's own."),)
    rounds = tuple(replace(given, trust=trust.statements) for given in panel.rounds)
    return replace(panel, rounds=rounds, notes=notes)


def _lay_out(table: Table, choices: Choices, experts: Sequence[str]) -> Layout:
    """A list may have no headings, and a matrix may be headed by numbers."""
    header = find_header(table)
    top, *below = table.rows[header : header + 2000]
    side = {key(row[0]) for row in below}
    if len(top) > 2 and not read_number(top[0]) and set(map(key, top[1:])) == side:
        return lay_out(table, choices, range(header, header + 1))
    named = side | {key(row[-1]) for row in below} | set(map(key, experts))
    bare = top[0] and (read_number(top[-1]) if len(top) > 2 else named & set(map(key, top)))
    return lay_out(table, choices, range(header, header) if bare else None)


def _values(choices: Choices, others: list[Column]) -> list[Column]:
    """The column of a list that holds the trust, if any does."""
    numeric = [column for column in others if column.holds == "numbers"]
    likely = [column for column in others if column.word in headings.WEIGHT] or numeric
    if chosen := headings.word(choices.trust_column or ""):
        likely = [column for column in others if chosen == str(column.position + 1)]
        likely = likely or [column for column in others if chosen == column.word]
    if len(likely) > 1 or (chosen and not likely):
        ways = [way(column.label, trust_column=column.position + 1) for column in numeric]
        raise ChoiceNeeded(later("which column holds the trust?"), "trust_column", ways)
    # A third column of words is not passed over: "low" must never be read as full trust.
    return likely or [column for column in others if column.holds == "text"][:1]


def _propose(layout: Layout, choices: Choices, mapping: Mapping, experts: Sequence[str]) -> None:
    declare(layout, choices, mapping)
    for role, words in ("option", headings.TO), ("name", headings.FROM):
        column = layout.find(words)
        if column and not mapping.having(role) and column.position + 1 not in choices.roles:
            mapping.roles[column.position] = role
    name_people(layout, choices, mapping)
    free = [c for c in free_columns(layout, mapping) if c.holds != "dates"]
    free = [column for column in free if column.word not in headings.SUMMARY | headings.REMARK]
    # To be named as the least trusted is no nomination.
    free = [
        c
        for c in free
        if not headings.DISTRUST.search(c.heading) or c.holds != "text" or c.question
    ]
    if free and not mapping.having("name", "email"):
        labels = [column.heading for column in free if column.heading] or experts
        square = len(labels) == len(free) == len(layout.rows) and free[0].holds != "text"
        if square and (
            free[0].heading in experts or not free[0].filled.keys() <= {*experts, *labels}
        ):
            # It has no names down its side, so its rows are in the order of its columns.
            mapping.names = labels
            mapping.about = {c.position: (label,) for c, label in zip(free, labels, strict=True)}
            return
        mapping.roles[free.pop(0).position] = "name"
    declared = [c for c in layout.columns if mapping.roles.get(c.position) == "answer"]
    givers = {*mapping.cells(layout.table, "name"), *mapping.cells(layout.table, "email")}
    people = {key(serial(name)) for name in (*experts, *givers) if name}
    grid = declared or [column for column in free if column.question] or free
    if grid and not mapping.having("option"):
        labels = wording(grid)[1]
        known = sum(key(label) in people for label in labels) * 2 > min(
            len(labels), len(people) - 1
        )
        if known or (grid[0].question and grid[0].holds == "numbers"):
            mapping.about = {c.position: (label,) for c, label in zip(grid, labels, strict=True)}
            return
        cells = {cell for column in grid for cell in column.filled if key(cell) not in people}
        split = ((m, {key(n) for cell in cells for n in split_at(cell, m)}) for m in ";,、|")
        mark = next((mark for mark, names in split if names & people), "")
        naming = declared or [
            c
            for c in grid
            if (c.holds != "numbers" or (len(grid) < 3 and c is grid[0]))
            and any(key(n) in people for cell in c.filled for n in split_at(cell, mark))
        ]
        if mark or declared or len(naming) > 1:
            mapping.shape, mapping.separator = "places", mark
            mapping.about = dict.fromkeys((column.position for column in naming), ())
            return
        if naming or (len(grid) < 3 and grid[0].holds != "numbers"):
            mapping.roles[(naming or grid)[0].position] = "option"
    if not mapping.having("option") or not mapping.having("name", "email"):
        raise InputError(
            "%(headings)s are neither from, to, trust "
            "nor a matrix with the same names on its top and its side",
            headings=[shown(column.heading) for column in layout.columns],
        ).at(layout.table.where(layout.header))
    if found := declared or _values(choices, [c for c in free if c.position not in mapping.roles]):
        mapping.shape, mapping.about = "long", {found[0].position: ()}
    else:
        mapping.shape, mapping.about = "places", {mapping.having("option")[0]: ()}


def _read(known: dict[str, str], table: Table, choices: Choices, draft: Draft) -> TrustReading:
    experts, mapping = list(dict.fromkeys(known.values())), draft.mapping
    layout = draft.layout = _lay_out(table, choices, experts)
    layout.check_headed()
    _propose(layout, choices, mapping, experts)
    mapping.values, mapping.roles = "trust", mapping.roles | dict.fromkeys(mapping.about, "answer")
    count = sum(sum(c.filled.values()) for c in layout.columns if c.position in mapping.about)
    check_count(count, limits.TRUST_STATEMENTS, "statements of trust")
    people = Names()
    people |= known
    people.spelt = {key(name): expert for name, expert in reversed(known.items())}
    names, emails = mapping.names or mapping.cells(table, "name"), mapping.cells(table, "email")
    if "" in (givers := [name or email for name, email in zip(names, emails, strict=True)]):
        where = table.where(layout.rows[givers.index("")], *mapping.having("name", "email")[:1])
        raise InputError("the empty cell should name an expert").at(where)
    if any((number := read_number(name)) and number.value % 1 for name in set(givers)):
        raise InputError("the matrix needs its experts' names on its top and its side")
    who, notes = [(1, people[name]) for name in givers], draft.notes()
    if mapping.shape == "places":
        rows = zip(who, judgements(table, mapping, people), strict=True)
        stated = {
            (a, b): 1.0 for (_n, a), cells in rows for cell in cells for tied in cell for b in tied
        }
        notes.append(_("The trust has no values, so each one who is named has full trust."))
    else:
        check_repeats(layout, choices, mapping)
        if mapping.shape != "long":
            layout = _without_diagonal(layout, mapping, who, people)
        elif blank := len(who) - count:
            notes.append(_("Rows of trust with no value were left out: %(count)s.", count=blank))
        titles = (column.heading for column in layout.columns if column.position in mapping.about)
        text = " ".join((layout.title, *layout.remarks, *titles))
        said = bool(headings.DISTRUST.search(text) or headings.LEGEND.search(text))
        settle_meaning(layout, choices, mapping, said)
        given = gathered(layout.table, mapping, who, people)
        stated = {(a, b): value for (_n, a), judged in given.items() for b, value in judged}
        if mapping.shape != "long" and set(stated.values()) == {0, 1}:
            notes.append(_("A 0 in the matrix is distrust; leave a cell empty for no statement."))
    if mapping.names:
        order = listed(mapping.names, most=3)
        notes.append(_("The matrix's rows were read in the order %(names)s.", names=order))
    statements = tuple((a, b, value) for (a, b), value in stated.items() if a != b)
    shape = str(_SHAPES[mapping.shape])
    return TrustReading(statements, shape, mapping.scale or (0, 1), tuple(notes), draft)


def _without_diagonal(layout: Layout, mapping: Mapping, who: list[Who], people: Names) -> Layout:
    """Nobody's trust in themselves counts, so it may hold anything."""
    rows, own = list(layout.table.rows), {people[name]: at for at, (name,) in mapping.about.items()}
    for row, (_round, giver) in zip(layout.rows, who, strict=True):
        rows[row] = ["" if at == own.get(giver) else cell for at, cell in enumerate(rows[row])]
    columns = [replace(c, cells=[rows[r][c.position] for r in layout.rows]) for c in layout.columns]
    return replace(layout, table=replace(layout.table, rows=rows), columns=columns)
