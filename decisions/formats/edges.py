"""A network from a table with the columns source, target and, optionally, weight."""

from dataclasses import dataclass

from decisions.formats import headings
from decisions.formats.asking import Draft, Reader
from decisions.formats.cells import read_number
from decisions.formats.choices import NO_CHOICES, ChoiceNeeded, Choices, way
from decisions.formats.layout import Column, Layout, lay_out_all
from decisions.formats.tables import Table, read_tables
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


def read_edges(data: bytes | str, filename: str = "", choices: Choices = NO_CHOICES) -> Network:
    """A row with one name is a node. Repeated edges add their weights, or count once with none."""
    with place(filename):
        return Reader(read_tables(data, choices.encoding), _network).settle(choices)


def _weights(layout: Layout, choices: Choices, others: list[Column]) -> Column | None:
    if choices.weight_column is not None:
        chosen = [column for column in others if column.position + 1 in choices.weight_column]
        if choices.weight_column and not chosen:
            raise InputError("column %(column)s holds no weights", column=choices.weight_column[0])
        return next(iter(chosen), None)
    numeric = [column for column in others if column.holds == "numbers"]
    # Leaving out a column with negative numbers would make a tie of distrust.
    signed = (c for c in numeric if any(cell.startswith(("-", "−")) for cell in c.filled))
    if (found := layout.find(headings.WEIGHT) or next(signed, None)) or not numeric:
        return found
    ways = [way(column.name, weight_column=column.position + 1) for column in numeric]
    ways.append(way(_("no weights"), weight_column="none"))
    raise ChoiceNeeded(later("which column holds the weights?"), "weight_column", ways)


def _network(table: Table, choices: Choices, draft: Draft) -> Network:
    titles = (set(map(headings.word, row)) for row in table.rows[:30])
    header = next(
        (at for at, row in enumerate(titles) if row & headings.FROM and row & headings.TO), None
    )
    if header is None:
        cells = shown(", ".join(table.rows[0]))
        raise InputError(
            "the headings must be source, target and optionally weight, not %(cells)s", cells=cells
        ).at(table.where(0))
    check_count(len(table.rows) - header - 1, limits.TRUST_STATEMENTS, "edges")
    # Any word may name a node, so no row is a remark or a total.
    layout = draft.layout = lay_out_all(table, NO_CHOICES, header)
    layout.check_headed()
    for names in (headings.FROM, headings.TO, headings.WEIGHT):
        if len(same := [column for column in layout.columns if column.word in names]) > 1:
            problem = later("%(cell)s repeats column %(column)s", column=same[0].name)
            raise table.error(header, same[1].position, problem)
    source, target = layout.find(headings.FROM), layout.find(headings.TO)
    assert source and target
    weight = _weights(layout, choices, [c for c in layout.columns if c not in (source, target)])
    draft.mapping.roles = {c.position: "answer" for c in (source, target, weight) if c}
    weights = weight.cells if weight and weight.filled else None
    edges: dict[tuple[str, str], float] = {}
    alone = []
    for at, (a, b) in enumerate(zip(source.cells, target.cells, strict=True)):
        ends = min(a, b), max(a, b)
        if not ends[0] and ends[1] and not (weights and weights[at]):
            alone.append(shown(ends[1]))
        elif not ends[0]:
            problem = later("the empty cell should name a node")
            raise table.error(layout.rows[at], (target if a else source).position, problem)
        elif not (weight and weights):
            edges[ends] = 1
        elif (
            (number := read_number(weights[at]))
            and number.value >= 0
            and not (number.ambiguous and (number.mark == "," or table.delimiter == ";"))
        ):
            edges[ends] = edges.get(ends, 0) + number.value
        else:
            problem = later("%(cell)s is not a weight from 0 up, such as 1250 or 1.25")
            empty = later("the empty cell is no weight; give every edge one, or none")
            raise table.error(layout.rows[at], weight.position, problem if weights[at] else empty)
    nodes = dict.fromkeys(
        node for ends in zip(source.cells, target.cells, strict=True) for node in ends if node
    )
    notes, first = draft.notes(), dict[str, str]()
    if alone:
        notes.append(_("Rows with one name were read as nodes, not edges: %(names)s.", names=alone))
    # Identifiers such as "a" and "A" are often different nodes, so they are never merged.
    if alike := [
        listed([shown(other), shown(node)])
        for node in nodes
        if (other := first.setdefault(key(node), node)) != node
    ]:
        notes.append(
            _("These look alike, but were read as different nodes: %(pairs)s.", pairs=alike)
        )
    return Network(tuple(nodes), tuple((*ends, w) for ends, w in edges.items()), tuple(notes))
