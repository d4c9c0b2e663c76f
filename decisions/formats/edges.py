"""A network from a table with the columns source, target and, optionally, weight."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from decisions.formats import headings
from decisions.formats.figures import Figures
from decisions.formats.headings import word
from decisions.formats.layout import UNHEADED, Column, Layout
from decisions.formats.sheets import on_sheets
from decisions.formats.tables import Table
from decisions.formats.text import check_count, key
from decisions.method import limits
from decisions.method.errors import InputError, place
from decisions.words import _, later, listed, shown


@dataclass(frozen=True)
class Network:
    nodes: tuple[str, ...]
    edges: tuple[tuple[str, str, float], ...]
    notes: tuple[str, ...]
    """What was left out or assumed."""


def read_edges(data: bytes | str, filename: str = "") -> Network:
    """A row with one name is a node. Repeated edges add their weights, or count once with none."""
    with place(filename):
        layout, *others = on_sheets(data, None, _lay_out)
        if others:
            raise InputError(
                "several sheets hold edges (%(sheets)s); keep only the one to read",
                sheets=[shown(found.table.sheet) for found in (layout, *others)],
            )
        return _network(layout)


def _is_header(cells: list[str]) -> bool:
    words = set(map(word, cells))
    return bool(words & headings.FROM and words & headings.TO)


def _lay_out(table: Table) -> Layout:
    header = next((row for row, cells in enumerate(table.rows[:30]) if _is_header(cells)), None)
    if header is None:
        raise InputError(
            "the headings must be source, target and optionally weight, not %(cells)s",
            cells=shown(", ".join(table.rows[0])),
        ).at(table.where(0))
    top = table.rows[header]
    rows = [row for row in range(header + 1, len(table.rows)) if table.rows[row] != top]
    if not rows:
        raise InputError("there are headings, but no edges under them").at(table.where(header))
    check_count(len(rows), limits.TRUST_STATEMENTS, "edges")
    columns = [
        Column(position, label, label, "", "", [table.rows[row][position] for row in rows])
        for position, label in enumerate(top)
    ]
    layout = Layout(table, "", "", header, rows, tuple(columns), ())
    for names in (headings.FROM, headings.TO, headings.TRUST):
        if len(same := [column for column in columns if column.word in names]) > 1:
            problem = later("%(cell)s repeats column %(column)s", column=same[0].name)
            raise table.error(header, same[1].position, problem)
    return layout


def _network(layout: Layout) -> Network:
    source, target = (layout.find(names) for names in (headings.FROM, headings.TO))
    assert source and target
    weight = layout.find(headings.TRUST)
    notes = []
    for column in layout.columns:
        if column in (source, target, weight) or not column.filled:
            continue
        if not column.label and column.position > max(source.position, target.position):
            row = column.cells.index(next(iter(column.filled)))
            raise layout.error(row, column, UNHEADED)
        notes.append(_("Column %(column)s was not read.", column=column.name))
    weights = {}
    if weight:
        negative = later("%(cell)s is not a weight from 0 up")
        weights = Figures(layout, [weight]).within(0, math.inf, negative)

    nodes: dict[str, str] = {}
    edges: dict[tuple[str, str], float] = {}
    alone = []
    for row, cells in enumerate(zip(source.cells, target.cells, strict=True)):
        ends = sorted(nodes.setdefault(cell, cell) for cell in cells if cell)
        if len(ends) == 1 and not (weight and weight.cells[row]):
            alone.append(shown(ends[0]))
        elif len(ends) < 2:
            problem = later("the empty cell should name a node")
            raise layout.error(row, target if cells[0] else source, problem)
        elif not (weight and weights):
            edges[ends[0], ends[1]] = 1
        elif weight.cells[row] in weights:
            edges[ends[0], ends[1]] = edges.get((ends[0], ends[1]), 0) + weights[weight.cells[row]]
        else:
            raise layout.error(
                row,
                weight,
                later("%(cell)s is no weight; give every edge one, or none"),
                later("the empty cell is no weight; give every edge one, or none"),
            )
    if alone:
        notes.append(_("Rows with one name were read as nodes, not edges: %(names)s.", names=alone))
    notes += _lookalikes(nodes)
    return Network(tuple(nodes), tuple((*ends, w) for ends, w in edges.items()), tuple(notes))


def _lookalikes(nodes: Iterable[str]) -> list[str]:
    """Identifiers such as "a" and "A" are often different nodes, so they are never merged."""
    first: dict[str, str] = {}
    pairs = [
        listed([shown(other), shown(node)])
        for node in nodes
        if (other := first.setdefault(key(node).rstrip("."), node)) != node
    ]
    if not pairs:
        return []
    return [_("These look alike, but were read as different nodes: %(pairs)s.", pairs=pairs)]
