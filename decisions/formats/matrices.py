"""A matrix of pairs for each expert: alone, stacked, or a sheet each."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product

from decisions.formats import headings
from decisions.formats.cells import read_number
from decisions.formats.choices import Choices
from decisions.formats.layout import WIDEST, Layout, lay_out
from decisions.formats.mapping import Mapping, Names
from decisions.formats.tables import Table
from decisions.formats.text import count_words, key
from decisions.method import limits
from decisions.method.errors import InputError
from decisions.words import _, number, shown


def lay_out_either(table: Table, choices: Choices, mapping: Mapping) -> Layout:
    """The table's layout. Where that is of matrices, `mapping` is filled in too."""
    if table.width > WIDEST and not 0 < len(choices.columns or ()) <= WIDEST:
        raise InputError(
            "the table has over %(limit)s columns; say which hold the answers", limit=number(WIDEST)
        )
    if choices.roles or choices.columns or choices.values not in (None, "preferences", "ratios"):
        return lay_out(table, choices)
    if not (layout := _named(table, choices, mapping)):
        _bare(layout := lay_out(table, choices), mapping)
    if mapping.about:
        mapping.shape, mapping.rows = "matrix", layout.rows
        mapping.roles |= dict.fromkeys(mapping.about, "answer")
    return layout


def _named(table: Table, choices: Choices, mapping: Mapping) -> Layout | None:
    """The same names down the side as across the top."""
    for header, side in product(range(min(10, len(table.rows))), range(min(2, table.width))):
        top = table.rows[header]
        across = [key(cell) for cell in top[side + 1 :] if cell]
        down = [key(row[side]) for row in table.rows[header + 1 : header + 1 + len(across)]]
        alike = sorted(across) == sorted(set(down)) and len(across) > 1
        first = table.rows[header + 1][side + 1 :] if alike else ()
        numbers = any(map(read_number, first))
        if numbers and not (top[side] and read_number(across[0])):
            break
    else:
        return None
    blocks: list[str] = []
    rows, label, seen = {}, "", set[str]()
    wanted = set(choices.rows or set(table.numbers) - table.hidden)
    for at, row in enumerate(table.rows):
        if at <= header or key(row[side]) not in across:
            # A line above a matrix, or else its corner, may say whose it is.
            label, seen = label or row[0], set()
            continue
        if not seen or key(row[side]) in seen:
            label = (side and row[0]) or label
            blocks.append(label if label and label not in blocks else f"e{len(blocks) + 1}")
            label, seen = "", set()
        seen.add(key(row[side]))
        if table.numbers[at] in wanted:
            rows[table.numbers[at]] = blocks[-1]
    mapping.names, mapping.roles = list(rows.values()), {0: "name", side: "option"}
    mapping.about = {at: (cell,) for at, cell in enumerate(top) if at > side and cell}
    layout = lay_out(table, replace(choices, rows=tuple(rows)), range(header, header + 1))
    # A few words above a matrix are its expert's name. More may say how to read it.
    return layout if count_words(layout.title) > 4 else replace(layout, title="")


def _bare(layout: Layout, mapping: Mapping) -> None:
    """Square blocks with no names down the side, known by their diagonal."""
    first = layout.columns[0]
    square = first.holds != "text" and len(layout.rows) % len(layout.columns) == 0
    columns = layout.columns if square and first.word not in headings.KNOWN else layout.columns[1:]
    if not 1 < (size := len(columns)) <= limits.ALTERNATIVES or len(layout.rows) % size:
        return
    labels = [column.heading or str(at) for at, column in enumerate(columns, 1)]
    given = first.cells[::size] if first not in columns else [""] * (len(layout.rows) // size)
    names = [name or f"e{at}" for at, name in enumerate(given, 1) for _row in labels]
    trial = Mapping(layout.rows, names=names, options=labels * len(given))
    trial.about = {c.position: (label,) for c, label in zip(columns, labels, strict=True)}
    block = _first_block(layout, trial)
    level = {block.get((label, label)) for label in map(key, labels)}
    uneven = any(block.get((b, a), value) != value for (a, b), value in block.items())
    sure = level == {0.5} or not columns[0].heading or uneven
    if block and sure and level in ({0.5}, {1}, {None}) and is_reciprocal(layout, trial):
        mapping.names, mapping.options, mapping.about = names, trial.options, trial.about
        mapping.roles = {first.position: "name"}


def _cells(layout: Layout, mapping: Mapping) -> dict[tuple[str, str], str]:
    """The first expert's, by the names of their row and their column."""
    sides = mapping.options or mapping.cells(layout.table, "option")
    return {
        (a, b): layout.table.rows[row][at]
        for row, a, name in zip(mapping.rows, sides, mapping.names, strict=True)
        if name == mapping.names[0]
        for at, (b,) in mapping.about.items()
    }


def _first_block(layout: Layout, mapping: Mapping) -> dict[tuple[str, str], float]:
    cells = _cells(layout, mapping).items()
    return {(key(a), key(b)): n.value for (a, b), cell in cells if (n := read_number(cell))}


def is_reciprocal(layout: Layout, mapping: Mapping) -> bool:
    """Whether a pair's two cells say one thing, as those of trust or of distances do not."""
    block = _first_block(layout, mapping)
    mirrored = [(p, block[b, a]) for (a, b), p in block.items() if (b, a) in block]
    shares = all(abs(p + q - 1) < 0.11 for p, q in mirrored)
    return shares or all(abs(p * q - 1) < 0.11 for p, q in mirrored)


def stacked(tables: Sequence[Table]) -> Table | None:
    """Sheets that hold one matrix each, as one table with a row for each expert and option."""
    cells: dict[str, dict[tuple[str, str], str]] = {}
    names = Names(limits.ALTERNATIVES)
    titles = []
    notes = [_("The sheets were read as one table, with a matrix for each expert.")]
    for table in tables:
        with suppress(InputError):
            layout = lay_out_either(table, Choices(), mapping := Mapping())
            if len(set(mapping.names)) == 1:
                own = _cells(layout, mapping).items()
                cells[table.sheet] = {(names[a], names[b]): cell for (a, b), cell in own}
                notes += layout.notes
                titles.append(layout.title)
    if len(cells) < 2:
        return None
    options = list(names.spelt.values())
    rows = [[title, "", *[""] * len(options)] for title in titles if title][:1]
    rows.append(["", "", *options])
    rows += [
        [sheet, a, *(cells[sheet].get((a, b), "") for b in options)]
        for sheet, a in product(cells, options)
    ]
    if others := [shown(table.sheet) for table in tables if table.sheet not in cells]:
        notes.append(_("Sheets that were not read: %(sheets)s.", sheets=others))
    return Table(rows, list(range(1, len(rows) + 1)), notes=tuple(dict.fromkeys(notes)))
