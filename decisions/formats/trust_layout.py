"""Whether a table of trust is a list or a matrix, and where its names are."""

from collections.abc import Sequence
from typing import Literal

from decisions.formats import headings
from decisions.formats.cells import is_missing, read_number
from decisions.formats.headings import word
from decisions.formats.layout import Column, Layout, filled_count, find_header
from decisions.formats.tables import Table
from decisions.formats.text import key
from decisions.method.errors import InputError
from decisions.words import _, listed, shown

# A bare table has no headings. A square has no names down its side.
Form = Literal["list", "bare list", "matrix", "square", "bare square"]


def lay_out_trust(table: Table, experts: Sequence[str]) -> tuple[Layout, bool]:
    """The table's columns, and whether it is a matrix: then the first column has its names."""
    header = find_header(table)
    top = table.rows[header]
    used = [c for c in range(table.width) if any(row[c] for row in table.rows[header:])]
    used = [c for c in used if top[c].lower() not in headings.SUMMARY]
    if len(used) < 2:
        raise InputError("trust needs from, to and trust, or a matrix").at(table.where(header))
    form = _form([top[c] for c in used], table.rows[header + 1 :], used, experts)
    if form is None:
        raise InputError(
            "%(headings)s are neither from, to, trust "
            "nor a matrix with the same names on its top and its side",
            headings=[shown(top[c]) for c in used],
        ).at(table.where(header))
    start = header + ("bare" not in form)
    rows, lone = [], []
    for position, row in enumerate(table.rows[start:], start):
        first = row[used[0]]
        if "square" in form:
            rows.append(position)
        elif filled_count(row) == 1 or first.lower() in headings.SUMMARY:
            lone.append(shown(first or "".join(row)))
        elif (form == "bare list" or row != top) and not all(map(is_missing, row)):
            rows.append(position)
    if not rows:
        raise InputError("there are headings, but no trust under them").at(table.where(header))
    notes = [_("Rows left out, as they state no trust: %(rows)s.", rows=lone)] if lone else []
    labels = [top[c] for c in used] if "bare" not in form else [""] * len(used)
    if form == "bare square":
        labels = list(experts)
        notes.append(
            _(
                "The matrix has no names, so it was read in the order %(names)s.",
                names=listed(labels, most=3),
            )
        )
    columns = [
        Column(c, label, label, "", "", [table.rows[row][c] for row in rows])
        for c, label in zip(used, labels, strict=True)
    ]
    if "square" in form:
        columns.insert(0, Column(used[0], "", "", "", "", labels))
    return Layout(table, "", "", header, rows, tuple(columns), tuple(notes)), "list" not in form


def _is_value(cell: str) -> bool:
    return is_missing(cell) or read_number(cell) is not None


def _is_share(cell: str) -> bool:
    """A number that could not be anyone's name."""
    number = read_number(cell)
    return number is not None and not number.value.is_integer()


def _form(
    top: list[str], below: list[list[str]], used: list[int], experts: Sequence[str]
) -> Form | None:
    words = list(map(word, top))
    if not headings.TO.isdisjoint(words[:6]):
        return "list"
    side = {row[used[0]] for row in below if filled_count(row) > 1}
    second = {row[used[1]] for row in below} - {""}
    across, down = set(map(key, top[1:])), set(map(key, side))
    shares = any(map(_is_share, [*top[:2], *side]))
    if len(top) > 2 and not shares and across == down and not read_number(top[0]):
        return "matrix"
    if len(below) in (len(top), len(top) - 1) and all(map(_is_value, side)):
        known = set(map(key, experts))
        if len(below) == len(top) and (across <= known or not (len(top) < 4 or _is_value(top[0]))):
            return "square"
        if len(below) < len(top) == len(experts) and all(map(_is_value, top)):
            return "bare square" if shares or len(top) > 3 else "bare list"
    if shares:
        return None
    if len(top) == 3 and top[0] and read_number(top[2]):
        return "bare list"
    if len(top) == 2:
        return "list" if (down | set(map(key, second))).isdisjoint(map(key, top)) else "bare list"
    if len(across & down) * 2 > min(len(across), len(down)):
        return "matrix"
    same_people = not down.isdisjoint(map(key, second)) or not any(map(read_number, second))
    return "list" if len(top) == 3 and same_people and not any(map(_is_share, second)) else None
