"""Trust from a list of from, to and a value, or from a matrix whose rows give trust."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from decisions.formats import headings
from decisions.formats.choices import Candidate, ChoiceNeeded, Choices, Scale
from decisions.formats.figures import Figures, scale_candidates
from decisions.formats.headings import word
from decisions.formats.json_text import read_json
from decisions.formats.layout import UNHEADED, Column, Layout
from decisions.formats.panel_file import trust_from_json
from decisions.formats.read import Reading, is_json
from decisions.formats.sheets import on_sheets
from decisions.formats.text import check_count, key, serial
from decisions.formats.trust_layout import lay_out_trust
from decisions.method import limits
from decisions.method.errors import place
from decisions.method.panel import Panel, Statement
from decisions.words import _, later, shown

_NO_CHOICES = Choices()


@dataclass(frozen=True)
class TrustReading:
    statements: tuple[Statement, ...]
    shape: str
    """In words: "a list" or "a matrix"."""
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
            return TrustReading(trust_from_json(entries), _("a list"))
        people = _WhoIsMeant(known)
        experts = list(dict.fromkeys(people.values()))
        found = on_sheets(data, choices.trust_sheet, lambda table: lay_out_trust(table, experts))
        if len(found) > 1:
            sheets = [layout.table.sheet for layout, _ in found]
            candidates = [Candidate(sheet, {"trust_sheet": sheet}) for sheet in sheets]
            raise ChoiceNeeded(later("which sheet holds the trust?"), "trust_sheet", candidates)
        [(layout, matrix)] = found
        return (_matrix if matrix else _list)(layout, choices, people)


def with_trust(reading: Reading, data: bytes | str, filename: str, choices: Choices) -> Panel:
    """The panel with a file's trust in force in every round."""
    known = [(name, name) for name in reading.experts]
    known += [(email, name) for name, email in reading.emails.items()]
    trust = read_trust(data, filename, choices, known)
    panel = reading.panel
    notes = (*panel.notes, *trust.notes)
    if any(given.trust for given in panel.rounds):
        notes += (_("The file of trust replaces the panel's own."),)
    rounds = tuple(replace(given, trust=trust.statements) for given in panel.rounds)
    return replace(panel, rounds=rounds, notes=notes)


class _WhoIsMeant(dict[str, str]):
    """The person whom each cell names. An exact match wins over one in another letter case."""

    def __init__(self, known: Iterable[tuple[str, str]]):
        super().__init__(known)
        self.by_key = {key(name): expert for name, expert in reversed(self.items())}

    def __missing__(self, cell: str) -> str:
        self[cell] = person = self.by_key.setdefault(key(serial(cell)), serial(cell))
        return person


def _shares(figures: Figures, choices: Choices) -> tuple[Scale, dict[str, float]]:
    if not choices.trust_scale and (
        beyond := figures.where(lambda n: not 0 <= n.value <= (100 if n.style == "percent" else 1))
    ):
        label = later("%(worst)s is no trust, %(best)s is full trust")
        problem = later("%(cell)s is not from 0 to 1; correct it, or say what the scale is.")
        raise ChoiceNeeded(
            figures.error(beyond, problem).message,
            "trust_scale",
            scale_candidates(figures.likely_scales(), "trust_scale", label),
        )
    scale = choices.trust_scale or (0, 1)
    return scale, figures.shares(scale)


def _named(layout: Layout, column: Column, people: _WhoIsMeant) -> list[str]:
    if "" in column.cells:
        problem = later("the empty cell should name an expert")
        raise layout.error(column.cells.index(""), column, problem)
    return list(map(people.__getitem__, column.cells))


def _unread(columns: Sequence[Column]) -> list[str]:
    names = [column.name for column in columns]
    return [_("Columns of trust that were not read: %(names)s.", names=names)] if columns else []


def _list(layout: Layout, choices: Choices, people: _WhoIsMeant) -> TrustReading:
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
            notes.append(_("Rows of trust with no value were left out: %(count)s.", count=blank))
    else:
        scale, values = (0, 1), [1.0] * len(layout.rows)
        notes.append(_("The list of trust has no values, so each row was read as full trust."))
    notes += _unread([other for other in others if other is not column])
    stated: dict[tuple[str, str], float] = {}
    pairs = zip(_named(layout, source, people), _named(layout, target, people), strict=True)
    for row, (pair, value) in enumerate(zip(pairs, values, strict=True)):
        if value is not None and stated.setdefault(pair, value) != value:
            problem = later(
                "%(cell)s contradicts an earlier row on %(a)s's trust in %(b)s",
                a=shown(pair[0]),
                b=shown(pair[1]),
            )
            raise layout.error(row, column or target, problem)
    statements = tuple((a, b, value) for (a, b), value in stated.items() if a != b)
    return TrustReading(statements, _("a list"), scale, tuple(notes))


def _value_column(layout: Layout, others: list[Column], chosen: str | None) -> Column | None:
    for column in others:
        if not column.label and len(layout.columns) > 3 and column.holds == "numbers":
            row = column.cells.index(next(iter(column.filled)))
            raise layout.error(row, column, UNHEADED)
    numeric = [column for column in others if column.holds == "numbers"]
    candidates = [Candidate(c.label, {"trust_column": str(c.position + 1)}) for c in numeric]
    if chosen:
        for column in others:
            if word(chosen) in (column.word, str(column.position + 1)):
                return column
        missing = later("there is no column %(column)s of trust.", column=shown(chosen))
        raise ChoiceNeeded(missing, "trust_column", candidates)
    likely = [column for column in others if column.word in headings.TRUST] or numeric
    if len(likely) > 1:
        raise ChoiceNeeded(later("which column holds the trust?"), "trust_column", candidates)
    # A third column of words is not passed over: "low" must never be read as full trust.
    unexplained = [column for column in others if column.word not in headings.REMARK]
    return next(iter(likely or unexplained), None)


def _matrix(layout: Layout, choices: Choices, people: _WhoIsMeant) -> TrustReading:
    side, *across = layout.columns
    sources = _named(layout, side, people)
    rows: dict[str, int] = {}
    for row, source in enumerate(sources):
        if rows.setdefault(source, row) != row:
            raise layout.error(row, side, later("%(cell)s has an earlier row too"))
    targets: dict[str, Column] = {}
    remarks = [column for column in across if column.word in headings.REMARK]
    for column in (column for column in across if column not in remarks):
        if not column.label or people[column.label] in targets:
            raise layout.table.error(
                layout.header,
                column.position,
                later("%(cell)s should name an expert who has no other column"),
                later("the empty cell should name an expert who has no other column"),
            )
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
        notes += (_("A 0 in the matrix is read as distrust; leave a cell empty for no statement."),)
    return TrustReading(statements, _("a matrix"), scale, notes)
