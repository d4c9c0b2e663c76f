"""Trust from a list of from, to and a value, or from a matrix whose rows give trust."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from decisions.formats import headings
from decisions.formats.cells import is_missing, read_number
from decisions.formats.choices import Candidate, ChoiceNeeded, Choices, Scale
from decisions.formats.figures import Figures, scale_candidates
from decisions.formats.headings import word
from decisions.formats.json_text import read_json
from decisions.formats.layout import Column, Layout, filled_count, find_header
from decisions.formats.panel_file import trust_from_json
from decisions.formats.read import Reading, is_json
from decisions.formats.sheets import on_sheets
from decisions.formats.tables import Table
from decisions.formats.text import check_count, key, listed, place, serial, shown
from decisions.method import limits
from decisions.method.errors import InputError
from decisions.method.panel import Panel, Statement

_NO_CHOICES = Choices()


@dataclass(frozen=True)
class TrustReading:
    statements: tuple[Statement, ...]
    shape: str
    """ "a list" or "a matrix"."""
    scale: Scale = (0, 1)
    notes: tuple[str, ...] = ()

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for pair in self.statements for name in pair[:2]))


def read_trust(
    data: bytes | str,
    filename: str = "",
    choices: Choices = _NO_CHOICES,
    known: Iterable[tuple[str, str]] = (),
) -> TrustReading:
    """`known` pairs a name or an email, in any letter case, with the expert that it stands for."""
    with place(filename):
        if is_json(data, filename):
            value = read_json(data)
            entries = value.get("trust") if isinstance(value, dict) else value
            return TrustReading(trust_from_json(entries), "a list")
        found = on_sheets(data, choices.trust_sheet, _lay_out)
        if len(found) > 1:
            sheets = [layout.table.sheet for layout, _ in found]
            candidates = [Candidate(sheet, {"trust_sheet": sheet}) for sheet in sheets]
            raise ChoiceNeeded("which sheet holds the trust?", "trust_sheet", candidates)
        [(layout, matrix)] = found
        return (_matrix if matrix else _list)(layout, choices, _People(known))


def with_trust(reading: Reading, data: bytes | str, filename: str, choices: Choices) -> Panel:
    """The panel with a file's trust in force in every round."""
    known = [(name, name) for name in reading.experts]
    known += [(email, name) for name, email in reading.emails.items()]
    trust = read_trust(data, filename, choices, known)
    panel = reading.panel
    notes = (*panel.notes, *trust.notes)
    if any(given.trust for given in panel.rounds):
        notes += ("The file of trust replaces the panel's own.",)
    rounds = tuple(replace(given, trust=trust.statements) for given in panel.rounds)
    return replace(panel, rounds=rounds, notes=notes)


class _People(dict[str, str]):
    """The person whom each cell names. An exact match wins over one in another letter case."""

    def __init__(self, known: Iterable[tuple[str, str]]):
        super().__init__(known)
        self.by_key = {key(name): expert for name, expert in reversed(self.items())}

    def __missing__(self, cell: str) -> str:
        self[cell] = person = self.by_key.setdefault(key(serial(cell)), serial(cell))
        return person


def _lay_out(table: Table) -> tuple[Layout, bool]:
    """The table's columns, and whether it is a matrix."""
    header = find_header(table)
    top = table.rows[header]
    used = [c for c in range(table.width) if any(row[c] for row in table.rows[header:])]
    used = [c for c in used if top[c].lower() not in headings.SUMMARY]
    if len(used) < 2:
        raise InputError(f"{table.where(header)}: trust needs from, to and trust, or a matrix")
    below = table.rows[header + 1 :]
    across = {key(top[column]) for column in used[1:]}
    down = {key(cell) for cell in {row[used[0]] for row in below if filled_count(row) > 1}}
    named = word(top[used[1]]) in headings.TO | headings.FROM or word(top[used[0]]) in headings.TO
    # With no headings, the first row is a statement like the rest.
    bare = len(used) == 3 and bool(top[used[0]]) and bool(read_number(top[used[2]]))
    bare = bare and not (across == down and len(below) == 2)
    if len(used) == 2 and not named:
        bare = not {key(top[c]) for c in used}.isdisjoint(key(r[c]) for r in below for c in used)
    shared = len(across & down) * 2 > min(len(across), len(down))
    matrix = shared and not named and not bare and len(used) > 2
    start = header + (not bare)
    rows, lone = [], []
    for position, row in enumerate(table.rows[start:], start):
        first = row[used[0]]
        if filled_count(row) == 1 or first.lower() in headings.SUMMARY:
            lone.append(shown(first or "".join(row)))
        elif (bare or row != top) and not all(map(is_missing, row)):
            rows.append(position)
    if not rows:
        raise InputError(f"{table.where(header)}: there are headings, but no trust under them")
    notes = (f"Rows left out, as they state no trust: {listed(lone)}.",) if lone else ()
    columns = []
    for position in used:
        label = "" if bare else top[position]
        cells = [table.rows[row][position] for row in rows]
        columns.append(Column(position, label, label, "", "", cells))
    layout = Layout(table, "", "", header, rows, tuple(columns), notes)
    if not (matrix or named or bare or layout.find(headings.FROM)):
        source, target = columns[:2]
        if len(columns) > 3 or target.holds != source.holds or target.holds == "nothing":
            raise InputError(
                f"{table.where(header)}: {listed([shown(c.label) for c in columns], 4)} are "
                "neither from, to, trust nor a matrix with the same names on its top and its side"
            )
    return layout, matrix


def _shares(figures: Figures, choices: Choices) -> tuple[Scale, dict[str, float]]:
    if not choices.trust_scale and (
        beyond := figures.where(lambda n: not 0 <= n.value <= (100 if n.style == "percent" else 1))
    ):
        label = "{worst} is no trust, {best} is full trust"
        raise ChoiceNeeded(
            str(figures.error(beyond, "is not from 0 to 1; correct it, or say what the scale is")),
            "trust_scale",
            scale_candidates(figures.likely_scales(), "trust_scale", label),
        )
    scale = choices.trust_scale or (0, 1)
    return scale, figures.shares(scale)


def _named(layout: Layout, column: Column, people: _People) -> list[str]:
    if "" in column.cells:
        raise layout.error(column.cells.index(""), column, "should name an expert")
    return list(map(people.__getitem__, column.cells))


def _unread(columns: Sequence[Column]) -> list[str]:
    names = listed([column.name for column in columns])
    return [f"Columns of trust that were not read: {names}."] if columns else []


def _list(layout: Layout, choices: Choices, people: _People) -> TrustReading:
    check_count(len(layout.rows), limits.TRUST_STATEMENTS, "statements of trust")
    target = layout.find(headings.TO)
    source = layout.find(headings.FROM) or next(c for c in layout.columns if c is not target)
    target = target or next(column for column in layout.columns if column is not source)
    others = [column for column in layout.columns if column not in (source, target)]
    column = _value_column(layout, others, choices.trust_column)
    notes = list(layout.notes)
    values: Sequence[float | None]
    if column:
        scale, shares = _shares(Figures(layout, [column]), choices)
        values = list(map(shares.get, column.cells))
        if blank := values.count(None):
            notes.append(f"Rows of trust with no value were left out: {blank}.")
    else:
        scale, values = (0, 1), [1.0] * len(layout.rows)
        notes.append("The list of trust has no values, so each row was read as full trust.")
    notes += _unread([other for other in others if other is not column])
    stated: dict[tuple[str, str], float] = {}
    pairs = zip(_named(layout, source, people), _named(layout, target, people), strict=True)
    for row, (pair, value) in enumerate(zip(pairs, values, strict=True)):
        if value is not None and stated.setdefault(pair, value) != value:
            problem = f"contradicts an earlier row on {shown(pair[0])}'s trust in {shown(pair[1])}"
            raise layout.error(row, column or target, problem)
    statements = tuple((a, b, value) for (a, b), value in stated.items() if a != b)
    return TrustReading(statements, "a list", scale, tuple(notes))


def _value_column(layout: Layout, others: list[Column], chosen: str | None) -> Column | None:
    for column in others:
        if not column.label and len(layout.columns) > 3 and column.holds == "numbers":
            row = column.cells.index(next(iter(column.filled)))
            raise layout.error(row, column, "has no heading above it: the row has too many cells")
    numeric = [column for column in others if column.holds == "numbers"]
    candidates = [Candidate(c.label, {"trust_column": str(c.position + 1)}) for c in numeric]
    if chosen:
        for column in others:
            if word(chosen) in (column.word, str(column.position + 1)):
                return column
        raise ChoiceNeeded(
            f"there is no column {shown(chosen)} of trust", "trust_column", candidates
        )
    likely = [column for column in others if column.word in headings.TRUST] or numeric
    if len(likely) > 1:
        raise ChoiceNeeded("which column holds the trust?", "trust_column", candidates)
    # A third column of words is not passed over: "low" must never be read as full trust.
    unexplained = [column for column in others if column.word not in headings.REMARK]
    return next(iter(likely or unexplained), None)


def _matrix(layout: Layout, choices: Choices, people: _People) -> TrustReading:
    side, *across = layout.columns
    sources = _named(layout, side, people)
    rows: dict[str, int] = {}
    for row, source in enumerate(sources):
        if rows.setdefault(source, row) != row:
            raise layout.error(row, side, "has an earlier row too")
    targets: dict[str, Column] = {}
    remarks = [column for column in across if column.word in headings.REMARK]
    for column in (column for column in across if column not in remarks):
        if not column.label or people[column.label] in targets:
            problem = "should name an expert who has no other column"
            raise layout.table.error(layout.header, column.position, problem)
        # Nobody's trust in themselves counts, so the diagonal may hold anything.
        own = rows.get(people[column.label])
        cells = ["" if row == own else cell for row, cell in enumerate(column.cells)]
        targets[people[column.label]] = replace(column, cells=cells)
    figures = Figures(layout, list(targets.values()))
    count = sum(sum(column.filled.values()) for column in targets.values())
    check_count(count, limits.TRUST_STATEMENTS, "statements of trust")
    scale, shares = _shares(figures, choices)
    grid = zip(*(column.cells for column in targets.values()), strict=True)
    statements = tuple(
        (source, target, shares[cell])
        for source, row in zip(sources, grid, strict=True)
        for target, cell in zip(targets, row, strict=True)
        if cell in shares
    )
    notes = (*layout.notes, *_unread(remarks))
    if figures.values == {0, 1}:
        notes += ("A 0 in the matrix is read as distrust; leave a cell empty for no statement.",)
    return TrustReading(statements, "a matrix", scale, notes)
